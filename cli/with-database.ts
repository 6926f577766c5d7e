import type { Connection, Database } from "@/db/client";
import { getConfig } from "@/lib/runtime/config";
import { openDatabase } from "@/lib/runtime/open-database";

export async function using<Value>(
  opening: Promise<Connection>,
  work: (connection: Connection) => Promise<Value>,
): Promise<Value> {
  const connection = await opening;
  try {
    return await work(connection);
  } finally {
    await connection.close();
  }
}

/** Works whether or not a server is running on the same data. */
export function withDatabase<Value>(work: (db: Database) => Promise<Value>): Promise<Value> {
  return using(openDatabase(getConfig()), ({ db }) => work(db));
}
