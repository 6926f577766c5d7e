import type { PgDatabase } from "drizzle-orm/pg-core";
import { drizzle, type PostgresJsQueryResultHKT } from "drizzle-orm/postgres-js";
import postgres from "postgres";

/** The pool or a transaction. Inside a transaction, never use the pool: the embedded database has one session. */
export type Database = PgDatabase<PostgresJsQueryResultHKT>;

/** A PostgreSQL server, or the folder that holds the embedded database's socket. */
export type DatabaseAddress = { url: string } | { socketFolder: string };

export interface Connection {
  db: Database;
  address: DatabaseAddress;
  close(): Promise<void>;
}

export const EMBEDDED_LOGIN = { user: "postgres", database: "postgres", port: 5432 };

export function connect(address: DatabaseAddress, poolSize = 10): Connection {
  const options = {
    max: poolSize,
    // Named statements would collide in the embedded database's session, and behind PgBouncer.
    prepare: false,
    onnotice: () => {},
  };
  const client =
    "url" in address
      ? postgres(address.url, options)
      : postgres({ ...options, ...EMBEDDED_LOGIN, host: address.socketFolder, ssl: false });
  return {
    db: drizzle(client, { casing: "snake_case" }),
    address,
    close: () => client.end({ timeout: 5 }),
  };
}
