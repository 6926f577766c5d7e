import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { aReply } from "./judge-provider";

export interface ProgramCall {
  prompt: string;
  args: string[];
  cwd: string;
  files: string[];
  env: Record<string, string>;
  pid: number;
}

export const REPLIES = `console.log(${JSON.stringify(aReply("resolved").text)})`;

const NOTES_ITS_CALL = `#!/usr/bin/env node
const fs = require("node:fs");
const prompt = fs.readFileSync(0, "utf8");
const { argv, env, pid } = process;
const call = { prompt, args: argv.slice(2), cwd: process.cwd(), files: fs.readdirSync("."), env, pid };
fs.appendFileSync(__dirname + "/calls", JSON.stringify(call) + "\\n");
`;

/** A stand-in for a coding agent. It passes everything, until it is told to `run` other code. */
export function aJudgeProgram() {
  const folder = mkdtempSync(path.join(tmpdir(), "stand-in-"));
  const file = path.join(folder, "judge.cjs");
  const run = (code: string) => writeFileSync(file, NOTES_ITS_CALL + code, { mode: 0o755 });
  run(REPLIES);
  writeFileSync(path.join(folder, "calls"), "");
  return {
    folder,
    file,
    run,
    variables: (command = file) => ({
      VALUELOOP_JUDGE_PROVIDER: "command",
      VALUELOOP_JUDGE_COMMAND: command,
    }),
    calls(): ProgramCall[] {
      const lines = readFileSync(path.join(folder, "calls"), "utf8").split("\n");
      return lines.slice(0, -1).map((line) => JSON.parse(line));
    },
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}

export type JudgeProgram = ReturnType<typeof aJudgeProgram>;

export function isRunning(pid: number): boolean {
  try {
    // In a container, nothing may reap an orphan that has been killed.
    if (process.platform === "linux")
      return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
