import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import type { Readable, Writable } from "node:stream";
import type { Options } from "@/kits/typescript/src";
import type { Message } from "@/kits/typescript/src/wire/protocol";
import { Relay } from "@/kits/typescript/src/wire/relay";
import { ServerMemory } from "@/kits/typescript/src/wire/server-memory";
import { Tap } from "@/kits/typescript/src/wire/tap";
import { messageOf, UserError } from "@/lib/util/errors";
import { linesOf, readMessage, writeMessage } from "./messages";

/** Runs the server between our stdin and stdout, and resolves to its exit code. */
export async function proxyStdio(command: string[], options: Options): Promise<number> {
  const server = await startServer(command);
  const exited = once(server, "exit");
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => server.kill(signal));
  }
  // A write fails once the server has gone, and its exit tells the rest.
  server.stdin.on("error", () => {});

  const tap = new Tap(new ServerMemory(), options);
  const relay = new Relay(tap);
  void passRequests(relay, server.stdin);
  await passReplies(relay, server.stdout);

  const [code, signal] = (await exited) as [number | null, NodeJS.Signals];
  const hasCrashed = code !== 0 && !server.killed;
  tap.close(
    hasCrashed
      ? { reason: `Connection closed: the server exited with ${code ?? signal}.` }
      : { isCancelled: server.killed || server.stdin.writableEnded },
  );
  await new Promise((resolve) => process.stdout.write("", resolve));
  return code ?? 128 + constants.signals[signal];
}

async function startServer([program = "", ...args]: string[]) {
  // The server has no use for the key, and one that carries the kit would record each call twice.
  const { VALUELOOP_KEY: _, ...env } = process.env;
  const server = spawn(program, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  await once(server, "spawn").catch((error) => {
    throw new UserError("invalid_input", `Cannot run ${program} (${messageOf(error)}).`);
  });
  return server;
}

async function passRequests(relay: Relay, server: Writable): Promise<void> {
  for await (const line of linesOf(process.stdin)) {
    const message = readMessage(line);
    const send = (to: Writable) => (onward: Message) =>
      to.write(`${onward === message ? line : writeMessage(onward)}\n`);
    const onward = { toServer: send(server), toClient: send(process.stdout) };
    if (message) relay.fromClient(message, {}, onward);
    else server.write(`${line}\n`);
    await drained(server);
  }
  await relay.settled();
  server.end();
}

async function passReplies(relay: Relay, server: Readable): Promise<void> {
  for await (const line of linesOf(server)) {
    const message = readMessage(line);
    const onward = message && relay.fromServer(message);
    if (onward === message) process.stdout.write(`${line}\n`);
    else if (onward) process.stdout.write(`${writeMessage(onward)}\n`);
    await drained(process.stdout);
  }
}

async function drained(stream: Writable): Promise<void> {
  if (stream.writableNeedDrain) await once(stream, "drain").catch(() => {});
}
