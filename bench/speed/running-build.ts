import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { execa } from "execa";
import { onExit } from "signal-exit";
import { claimPort } from "@/cli/serve/address";
import { post } from "./stage";

/** Any built checkout, without its worker. It is reached only as a user would, so its schema may differ. */
export interface RunningBuild {
  send(body: string): Promise<void>;
  stop(): Promise<void>;
}

/** On an embedded database in `dataFolder`. `wrapper` is a command to run the server under. */
export async function startBuild(
  checkout: string,
  dataFolder: string,
  wrapper: readonly string[] = [],
): Promise<RunningBuild> {
  const program = path.resolve(checkout, "bin/valueloop.js");
  const env = { ...process.env, DATABASE_URL: "", VALUELOOP_DATA: dataFolder };
  const create = [program, "keys", "create", "--project", "bench"];
  const { stdout: key } = await execa(process.execPath, create, { env });

  const port = await claimPort("127.0.0.1", 0);
  const start = [process.execPath, program, "start", "--no-worker", "--port", String(port)];
  const [command = "", ...args] = [...wrapper, ...start];
  // In a group of its own, since a wrapper need not pass a signal on.
  const server = spawn(command, args, {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const end = () => void (server.pid && server.exitCode === null && process.kill(-server.pid));
  const stopWatching = onExit(end);
  await Promise.race([once(server.stdout, "data"), exited]);

  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  return {
    send: (body) => post(`http://127.0.0.1:${port}/api/v1/traces`, headers, body),
    async stop() {
      end();
      stopWatching();
      await exited;
    },
  };
}
