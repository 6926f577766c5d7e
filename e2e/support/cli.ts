import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import { cleanEnvironment, ROOT } from "./product";

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

interface RunOptions {
  env?: Record<string, string>;
  stdin?: string;
  cwd?: string;
}

/** Runs the built command, as a user would. */
export async function valueloop(
  args: string[],
  { env, stdin, cwd = ROOT }: RunOptions = {},
): Promise<Finished> {
  const child = spawn(process.execPath, [path.join(ROOT, "bin/valueloop.js"), ...args], {
    cwd,
    env: { ...cleanEnvironment(), ...env },
  });
  child.stdin.end(stdin);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  return { code, stdout, stderr };
}
