import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "@/lib/util/errors";

const POLL_MS = 100;
const DRAIN_MS = 10_000;

export type WebProgram = [script: string, ...args: string[]];

export interface WebProcess {
  exited: Promise<unknown>;
  /** Lets requests that are under way finish. */
  stop(): Promise<void>;
}

function answers(origin: string): Promise<boolean> {
  return fetch(`${origin}/api/health`, { method: "HEAD" }).then(
    () => true,
    () => false,
  );
}

/** A process of its own, so that pages never queue behind grading. Resolves once it answers. */
export async function startWeb(
  [script, ...args]: WebProgram,
  origin: string,
  variables: Record<string, string>,
): Promise<WebProcess> {
  const child = fork(script, args, {
    env: { ...process.env, ...variables, NEXT_TELEMETRY_DISABLED: "1" },
    // On a large machine V8 lets garbage grow to several times the live heap. This sets no limit.
    execArgv: ["--heap-growing-percent=50"],
    // Its stdout carries only Next's banner.
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const exited = once(child, "exit");

  while (!(await answers(origin))) {
    const hasExited = await Promise.race([exited.then(() => true), sleep(POLL_MS, false)]);
    if (hasExited) throw new UserError("unavailable", "The web server could not start.");
  }

  return {
    exited,
    async stop() {
      child.kill("SIGTERM");
      const giveUp = setTimeout(() => child.kill("SIGKILL"), DRAIN_MS);
      await exited;
      clearTimeout(giveUp);
    },
  };
}
