import type { PgDatabase } from "drizzle-orm/pg-core";
import { drizzle, type PostgresJsQueryResultHKT } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { readServerUrl } from "./server-url";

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

function connectToServer(serverUrl: string, options: postgres.Options<Record<string, never>>) {
  const { url, overrides, tls, bindsChannel } = readServerUrl(serverUrl);
  // The driver's own default binds where it can, which fails behind a proxy that ends TLS.
  const binding = bindsChannel ? "require" : "disable";
  return postgres(url, { ...options, ...overrides, ssl: tls, channel_binding: binding });
}

export function connect(address: DatabaseAddress, poolSize = 10): Connection {
  const options = {
    max: poolSize,
    // Named statements would collide in the embedded database's session, and behind PgBouncer.
    prepare: false,
    // A parameter takes its type from its value, so that a boolean or a Buffer needs no cast.
    infer: true,
    onnotice: () => {},
  };
  const client =
    "url" in address
      ? connectToServer(address.url, options)
      : postgres({ ...options, ...EMBEDDED_LOGIN, host: address.socketFolder, ssl: false });
  return {
    db: drizzle(client, { casing: "snake_case" }),
    address,
    close: () => client.end({ timeout: 5 }),
  };
}
