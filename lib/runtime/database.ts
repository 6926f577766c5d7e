import { connect, type Database, type DatabaseAddress } from "@/db/client";
import { privateSocketFolder } from "@/db/embedded/socket";
import { type Config, getConfig } from "./config";

export function databaseAddress(
  config: Pick<Config, "DATABASE_URL" | "VALUELOOP_DATA">,
): DatabaseAddress {
  if (config.DATABASE_URL) return { url: config.DATABASE_URL };
  return { socketFolder: privateSocketFolder(config.VALUELOOP_DATA) };
}

// Next loads a module once for each bundle, and the process should have one pool.
const shared = globalThis as { valueloopDatabase?: Database };

/** The web process's pool. `valueloop start` has opened and migrated the database already. */
export function getDatabase(): Database {
  shared.valueloopDatabase ??= connect(databaseAddress(getConfig())).db;
  return shared.valueloopDatabase;
}
