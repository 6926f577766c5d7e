import { writeFile } from "node:fs/promises";
import path from "node:path";
import { execa } from "execa";
import { describeRun, type RunOptions } from "@/lib/evals/run";
import type { FixBrief } from "@/lib/integrations/fix-brief";
import { childEnvironment } from "@/lib/runtime/child-environment";
import { UserError } from "@/lib/util/errors";
import type { Dashboard } from "../dashboard";
import { runAgainst } from "../eval-options";
import { note } from "../terminal";
import type { Proof } from "./pull-request";
import { commitAll, git, inWorktree } from "./repository";

const TIMEOUT_MS = 60 * 60_000;

/** Runs a user's program with no shell and none of our tokens. Its output goes to stderr. */
async function runCommand(command: string[], cwd: string, inputFile?: string): Promise<void> {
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

export interface Workshop {
  repository: string;
  agent: string[];
  server: string[];
  setup: string[] | null;
  evals: RunOptions;
}

/** Why the runs do not show a fix, or null when they do. */
function objectionTo({ before, after }: Proof, targets: readonly string[]): string | null {
  const passesNow = (id: string) =>
    after.results.some((each) => each.case === id && each.status === "passed");
  if (!targets.every(passesNow)) return "The pattern's evals still fail.";
  const broken = before.results.some((each) => each.status === "passed" && !passesNow(each.case));
  return broken ? "An eval that passed before no longer does." : null;
}

/**
 * Has the agent work in a fresh worktree, between two runs of every eval, and commits the result to
 * `branch`. Null when no eval of the pattern fails beforehand, so that no fix could be shown.
 */
export async function attemptFix(
  dashboard: Dashboard,
  { repository, agent, server, setup, evals }: Workshop,
  { pattern, title, brief }: FixBrief,
  branch: string,
): Promise<Proof | null> {
  await dashboard.confirmPattern(pattern);
  const own = (await dashboard.listCases(pattern)).filter(
    ({ obstacles }) => !obstacles[evals.model ? "model" : "replay"],
  );
  if (own.length === 0) return null;
  const cases = await dashboard.listCases();

  return inWorktree(repository, async (cwd, scratch) => {
    const base = await git(cwd, "rev-parse", "HEAD");
    async function evaluate(label: string, prediction: string) {
      if (setup) await runCommand(setup, cwd);
      const address = { command: server, cwd, env: childEnvironment() };
      const run = await runAgainst(dashboard, address, cases, { ...evals, label, prediction });
      note(describeRun(run));
      return run;
    }

    const before = await evaluate(base.slice(0, 8), "The pattern's cases fail.");
    const failed = before.results
      .filter(({ status }) => status === "failed")
      .map((each) => each.case);
    const targets = failed.filter((id) => own.some((evalCase) => evalCase.id === id));
    if (targets.length === 0) return null;

    const briefFile = path.join(scratch, "brief.md");
    await writeFile(briefFile, brief);
    await runCommand(
      agent.map((word) => word.replaceAll("{brief}", briefFile)),
      cwd,
      briefFile,
    );
    if (!(await commitAll(cwd, base, branch, `Fix: ${title}`))) {
      throw new UserError("conflict", "The agent changed nothing.");
    }

    const after = await evaluate(branch, "The pattern's cases pass, and no other case breaks.");
    const objection = objectionTo({ before, after }, targets);
    if (objection)
      throw new UserError("conflict", `${objection} The attempt is on the branch ${branch}.`);
    return { before, after };
  });
}
