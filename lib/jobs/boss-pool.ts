import { setImmediate as nextTurn } from "node:timers/promises";
import pg from "pg";
import type PgBoss from "pg-boss";
import { BoundClient } from "@/db/channel-binding";
import { type DatabaseAddress, EMBEDDED_LOGIN } from "@/db/client";
import { readServerUrl } from "@/db/server-url";
import { logFault } from "@/lib/runtime/log";
import { messageOf } from "@/lib/util/errors";

export interface BossPool extends PgBoss.Db {
  /** A transaction that overlaps no other like it, in any process. */
  exclusively(change: (tx: PgBoss.Db) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

/** This driver has no sslmode=prefer, so it asks the server once. */
async function offersTls(login: pg.ClientConfig): Promise<boolean> {
  const client = new pg.Client(login);
  try {
    await client.connect();
    return true;
  } catch (error) {
    if (messageOf(error) === "The server does not support SSL connections") return false;
    throw error;
  } finally {
    await client.end();
  }
}

async function loginTo(address: DatabaseAddress): Promise<pg.PoolConfig> {
  if ("socketFolder" in address)
    return { ...EMBEDDED_LOGIN, host: address.socketFolder, ssl: false };
  const { url, overrides, tls, bindsChannel } = readServerUrl(address.url);
  // The URL outranks the other options here.
  const connectionString = `${url}${url.includes("?") ? "&" : "?"}${new URLSearchParams(overrides)}`;
  const Client = bindsChannel ? BoundClient : pg.Client;
  if (tls !== "prefer") return { connectionString, ssl: tls, Client };

  const encrypted = { connectionString, ssl: { rejectUnauthorized: false } };
  return (await offersTls(encrypted)) ? encrypted : { connectionString, ssl: false };
}

/**
 * Answers every query before it closes. The pool of pg-boss drops those that still wait for a
 * connection, and a worker that waits for its answer then keeps the process from ever ending.
 */
export async function openBossPool(address: DatabaseAddress): Promise<BossPool> {
  const pool = new pg.Pool({ ...(await loginTo(address)), application_name: "pgboss", max: 2 });
  pool.on("error", (error) => logFault(error, "The job queue lost a connection"));
  const underWay = new Set<Promise<unknown>>();

  return {
    executeSql(text, values) {
      const query = pool.query(text, values);
      underWay.add(query);
      return query.finally(() => underWay.delete(query));
    },
    async exclusively(change) {
      const client = await pool.connect();
      try {
        await client.query("begin");
        await client.query("select pg_advisory_xact_lock(hashtext('valueloop queues'))");
        await change({ executeSql: (text, values) => client.query(text, values) });
        await client.query("commit");
      } finally {
        // Ending the connection also rolls back a transaction that failed.
        client.release(true);
      }
    },
    async close() {
      while (underWay.size > 0) {
        await Promise.allSettled(underWay);
        // An answer may lead to another query, such as marking a job as done.
        await nextTurn();
      }
      await pool.end();
    },
  };
}
