import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { execa } from "execa";
import { onExit } from "signal-exit";
import { claimPort } from "@/cli/serve/address";
import { connect } from "@/db/client";
import { getConfig, parseConfig } from "@/lib/runtime/config";
import { databaseAddress } from "@/lib/runtime/database";
import { post } from "./stage";

/** Longer than a worker rests between looks for drift, which may bring more work. */
const IDLE_SECONDS = 3;

const HAS_WORK = sql`select exists (select from due_threads) or exists (select from wrap_ups)
  or exists (select from taxonomies where refile_from is not null) as "hasWork"`;
/** Release 0.1.0 kept its queues in the conversations. */
const RELEASE_HAS_WORK = sql`select exists (select from conversations where due_at is not null)
  or exists (
    select from conversations join taxonomies using (project_id)
    where revision_id is not null and classified_under < version
  )
  or exists (select from conversations where revision_id is not null and classified_under is null)
  or exists (select from conversations where verdict <> 'pending' and examined_under is null)
  as "hasWork"`;

/** With DATABASE_URL, a database of its own on that server. Returns its URL, and how to drop it. */
async function createDatabase(): Promise<[url: string, drop: () => Promise<void>]> {
  const server = getConfig().DATABASE_URL;
  if (!server) return ["", async () => {}];
  const admin = connect({ url: server }, 1);
  const url = new URL(server);
  url.pathname = `bench_${randomUUID().replaceAll("-", "")}`;
  const name = sql.identifier(url.pathname.slice(1));
  await admin.db.execute(sql`create database ${name}`);
  const drop = () => admin.db.execute(sql`drop database ${name} with (force)`).then(admin.close);
  return [url.href, drop];
}

export async function peakMegabytes({ pid }: ChildProcess): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, "utf8");
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024);
}

export type Installation = Awaited<ReturnType<typeof install>>;

/**
 * Any built checkout on an empty database, serving without a worker. `wrapper` is a command to run
 * the server under.
 */
export async function install(checkout: string, wrapper: readonly string[] = []) {
  const folder = await mkdtemp(path.join(tmpdir(), "valueloop-bench-"));
  const [DATABASE_URL, drop] = await createDatabase();
  const own = { DATABASE_URL, VALUELOOP_DATA: folder, VALUELOOP_SETTLE_SECONDS: "0" };
  const env = { ...process.env, ...own };
  const program = [process.execPath, path.resolve(checkout, "bin/valueloop.js")];
  const children: ChildProcess[] = [];

  function start([command = "", ...args]: readonly string[]) {
    // In a group of its own, since a wrapper need not pass a signal on.
    const child = spawn(command, args, { env, detached: true, stdio: "pipe" });
    children.push(child);
    return child;
  }
  const isRunning = (child: ChildProcess) => child.exitCode === null && child.signalCode === null;
  async function end(child: ChildProcess, signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (!child.pid || !isRunning(child)) return;
    process.kill(-child.pid, signal);
    await once(child, "exit");
  }
  const stopWatching = onExit(() => void children.map((child) => end(child)));
  const command = async (...args: string[]) =>
    (await execa(process.execPath, [...program.slice(1), ...args], { env })).stdout;

  const key = await command("keys", "create", "--project", "bench");
  const port = await claimPort("127.0.0.1", 0);
  const server = start([...wrapper, ...program, "start", "--no-worker", "--port", String(port)]);
  await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const { db, close } = connect(databaseAddress(parseConfig(env)), 1);
  const [queue] = await db.execute(sql`select to_regclass('due_threads') as name`);
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };

  return {
    db,
    command,
    end,
    send: (body: string) => post(`http://127.0.0.1:${port}/api/v1/traces`, headers, body),
    /** Resolves once it has started up. */
    async startWorker(): Promise<ChildProcess> {
      const worker = start([...program, "worker"]);
      await Promise.race([once(worker.stderr, "data"), once(worker, "exit")]);
      worker.stderr.pipe(process.stderr);
      return worker;
    },
    /** The seconds from now until no conversation waits for anything. */
    async secondsUntilGraded(): Promise<number> {
      const began = performance.now();
      let lastBusy = began;
      while (performance.now() - lastBusy < IDLE_SECONDS * 1000) {
        if (!children.slice(1).some(isRunning)) throw new Error("No worker is running.");
        const [found] = await db.execute(queue?.name ? HAS_WORK : RELEASE_HAS_WORK);
        await sleep(100);
        if (found?.hasWork) lastBusy = performance.now();
      }
      return (lastBusy - began) / 1000;
    },
    async remove(): Promise<void> {
      await close();
      for (const child of children.toReversed()) await end(child);
      stopWatching();
      await drop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

/** Installs each checkout, and removes them afterwards. */
export async function withInstallations(
  checkouts: readonly string[],
  use: (installations: Installation[]) => Promise<void>,
): Promise<void> {
  const installations: Installation[] = [];
  try {
    for (const checkout of checkouts) installations.push(await install(checkout));
    await use(installations);
  } finally {
    for (const installation of installations) await installation.remove();
  }
}
