import { execa } from "execa";
import { UserError } from "@/lib/util/errors";
import { childEnvironment } from "../child-environment";

const TIMEOUT_MS = 60 * 60_000;

/** Runs a user's program with no shell and none of our tokens. Its output goes to stderr. */
export async function runCommand(
  command: string[],
  cwd: string,
  inputFile?: string,
): Promise<void> {
  const [program = "", ...args] = command;
  const { failed, shortMessage } = await execa(program, args, {
    cwd,
    env: childEnvironment(),
    extendEnv: false,
    stdin: inputFile ? { file: inputFile } : "ignore",
    stdout: 2,
    stderr: 2,
    timeout: TIMEOUT_MS,
    reject: false,
  });
  if (failed) throw new UserError("conflict", shortMessage ?? `${program} failed.`);
}
