import { setImmediate as nextTurn } from "node:timers/promises";
import pg from "pg";
import type PgBoss from "pg-boss";
import { type DatabaseAddress, EMBEDDED_LOGIN } from "@/db/client";
import { logFault } from "@/lib/runtime/log";

export interface BossPool extends PgBoss.Db {
  /** A transaction that overlaps no other like it, in any process. */
  exclusively(change: (tx: PgBoss.Db) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

function loginTo(address: DatabaseAddress): pg.PoolConfig {
  if ("socketFolder" in address)
    return { ...EMBEDDED_LOGIN, host: address.socketFolder, ssl: false };
  // This driver would otherwise read sslmode=require more strictly than our other one does.
  const separator = address.url.includes("?") ? "&" : "?";
  return { connectionString: `${address.url}${separator}uselibpqcompat=true` };
}

/**
 * Answers every query before it closes. The pool of pg-boss drops those that still wait for a
 * connection, and a worker that waits for its answer then keeps the process from ever ending.
 */
export function openBossPool(address: DatabaseAddress): BossPool {
  const pool = new pg.Pool({ ...loginTo(address), application_name: "pgboss", max: 2 });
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
