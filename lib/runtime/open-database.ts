import { setTimeout as sleep } from "node:timers/promises";
import { type Connection, connect } from "@/db/client";
import type { EngineOptions } from "@/db/embedded/engine";
import { type Host, hostDatabase, STALE_LOCK_MS } from "@/db/embedded/host";
import { isServed } from "@/db/embedded/socket";
import { BUILT_TEMPLATE } from "@/db/embedded/template";
import { createUpkeep } from "@/db/embedded/upkeep";
import { migrate } from "@/db/migrate";
import { UserError } from "@/lib/util/errors";
import type { Config } from "./config";
import { databaseAddress } from "./database";
import { log } from "./log";
import { repeat } from "./repeat";

const UPKEEP_INTERVAL_MS = 5_000;
const RETRY_MS = 250;

export interface OpenOptions extends Partial<EngineOptions> {
  /** For the server: as a guest it would lose the embedded database when the host's command ends. */
  mustHost?: boolean;
}

/** Null when another process hosts the embedded database, and serves it to this one. */
async function hostOrJoin(
  dataFolder: string,
  socketFolder: string,
  { isDurable = true, template = BUILT_TEMPLATE }: OpenOptions,
): Promise<Host | null> {
  const deadline = Date.now() + 3 * STALE_LOCK_MS;
  while (Date.now() < deadline) {
    if (await isServed(socketFolder)) return null;
    const host = await hostDatabase(dataFolder, socketFolder, { isDurable, template });
    if (host) return host;
    await sleep(RETRY_MS);
  }
  throw new UserError("conflict", `Another process holds ${dataFolder}, and does not answer.`);
}

function withHost(connection: Connection, host: Host, { mustHost }: OpenOptions): Connection {
  const stopUpkeep = repeat("Database upkeep", UPKEEP_INTERVAL_MS, createUpkeep(connection.db));
  return {
    ...connection,
    async close() {
      await stopUpkeep();
      await connection.close();
      // A command lets its guests finish. The server was told to stop.
      if (mustHost) host.gate.dropClients();
      await host.close();
    },
  };
}

async function reach(
  config: Pick<Config, "DATABASE_URL" | "VALUELOOP_DATA">,
  options: OpenOptions,
): Promise<Connection> {
  const address = databaseAddress(config);
  if ("url" in address) return connect(address);

  const host = await hostOrJoin(config.VALUELOOP_DATA, address.socketFolder, options);
  if (host) return withHost(connect(address), host, options);
  if (!options.mustHost) return connect(address);
  throw new UserError(
    "conflict",
    `Another valueloop process is using ${config.VALUELOOP_DATA}. ` +
      "Stop it, or set VALUELOOP_DATA to another folder.",
  );
}

/** Connects to DATABASE_URL or to the embedded database, starting it if need be, and migrates. */
export async function openDatabase(
  config: Pick<Config, "DATABASE_URL" | "VALUELOOP_DATA">,
  options: OpenOptions = {},
): Promise<Connection> {
  const connection = await reach(config, options);
  try {
    await migrate(connection.db, {
      onProgress: (step) => log().info(`Upgrading the database: ${step}`),
    });
    return connection;
  } catch (error) {
    await connection.close();
    throw error;
  }
}
