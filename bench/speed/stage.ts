import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { encode } from "next-auth/jwt";
import { claimPort } from "@/cli/serve/address";
import { connect, type Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { createKey } from "@/lib/access/keys";
import { ensureProject, listProjects } from "@/lib/access/projects";
import { startSession } from "@/lib/access/sessions";
import { addUser } from "@/lib/access/users";
import { parseConfig } from "@/lib/runtime/config";
import { databaseAddress } from "@/lib/runtime/database";
import { UserError } from "@/lib/util/errors";
import { formatCount } from "@/lib/util/format";

/** The built product without its worker, and a connection to its database. */
export interface Stage {
  db: Database;
  url: string;
  cookie: string;
  newProject(name: string): Promise<Project & { key: string }>;
  /** Of the web process, where Linux says. */
  peakMegabytes(): Promise<number>;
  close(): Promise<void>;
}

export async function setStage(folder: string): Promise<Stage> {
  const port = await claimPort("127.0.0.1", 0);
  const secret = crypto.randomUUID();
  const env = { ...process.env, VALUELOOP_DATA: folder, NEXTAUTH_SECRET: secret };
  const args = ["bin/valueloop.js", "start", "--no-worker", "--port", String(port)];
  const server = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  await once(server.stdout, "data");

  const { db, close: disconnect } = connect(databaseAddress(parseConfig(env)));
  async function close(): Promise<void> {
    await disconnect();
    server.kill();
    await once(server, "exit");
  }
  if ((await listProjects(db)).length > 0) {
    await close();
    throw new UserError("conflict", "The benchmark needs an empty database.");
  }

  const user = await addUser(db, { email: "bench@example.com", password: secret, role: "admin" });
  const token = await encode({ token: { sub: await startSession(db, user.id) }, secret });
  return {
    db,
    url: `http://127.0.0.1:${port}`,
    cookie: `next-auth.session-token=${token}`,
    async newProject(name) {
      const project = await ensureProject(db, name);
      return {
        ...project,
        key: (await createKey(db, project.id, { name, scopes: ["ingest"] })).secret,
      };
    },
    async peakMegabytes() {
      const read = (file: string) => readFile(`/proc/${file}`, "utf8").catch(() => "");
      const web = (await read(`${server.pid}/task/${server.pid}/children`)).trim();
      return Math.round(Number(/VmHWM:\s*(\d+)/.exec(await read(`${web}/status`))?.[1]) / 1024);
    },
    close,
  };
}

export async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export async function post(
  url: string,
  headers: Record<string, string>,
  body: BodyInit,
): Promise<void> {
  const response = await fetch(url, { method: "POST", headers, body });
  const reply = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${reply}`);
}

export const perSecond = (count: number, seconds: number) =>
  `${formatCount(Math.round(count / seconds))}/s`;
