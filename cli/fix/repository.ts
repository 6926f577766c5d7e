import { mkdtemp, rm } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import path from "node:path";
import { execa } from "execa";
import { childEnvironment } from "@/lib/runtime/child-environment";
import { UserError } from "@/lib/util/errors";

/** Hooks are off, and our tokens out of reach, because an agent has had the run of the files. */
function run(folder: string, args: string[]) {
  return execa("git", ["-c", `core.hooksPath=${devNull}`, ...args], {
    cwd: folder,
    env: childEnvironment(),
    extendEnv: false,
    reject: false,
  });
}

export async function git(folder: string, ...args: string[]): Promise<string> {
  const { failed, stdout, stderr, shortMessage } = await run(folder, args);
  if (failed) throw new UserError("conflict", `git ${args[0]} failed: ${stderr || shortMessage}`);
  return stdout;
}

/** For questions, where git says "none" by failing. */
export async function askGit(folder: string, ...args: string[]): Promise<string> {
  const { failed, stdout } = await run(folder, args);
  return failed ? "" : stdout;
}

export async function hasBranch(folder: string, branch: string): Promise<boolean> {
  const refs = [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`];
  return (await git(folder, "for-each-ref", ...refs)) !== "";
}

/** Works in a throw-away checkout of HEAD, on no branch. The user's own is left alone. */
export async function inWorktree<Value>(
  repository: string,
  work: (worktree: string, scratch: string) => Promise<Value>,
): Promise<Value> {
  const scratch = await mkdtemp(path.join(tmpdir(), "valueloop-fix-"));
  const worktree = path.join(scratch, "worktree");
  try {
    await git(repository, "worktree", "add", "--detach", worktree, "HEAD");
    return await work(worktree, scratch);
  } finally {
    await rm(scratch, { recursive: true, force: true });
    await git(repository, "worktree", "prune");
  }
}

/** Commits whatever is new, and puts the branch there. False when nothing differs from `base`. */
export async function commitAll(
  worktree: string,
  base: string,
  branch: string,
  message: string,
): Promise<boolean> {
  await git(worktree, "add", "--all");
  const tree = await git(worktree, "write-tree");
  if (tree === (await git(worktree, "rev-parse", `${base}^{tree}`))) return false;
  const isKnown = await askGit(worktree, "config", "user.email");
  const identity = isKnown
    ? []
    : ["-c", "user.name=Valueloop", "-c", "user.email=valueloop@localhost"];
  // Plumbing, so that no other branch moves, whichever one the agent may have checked out.
  const commit = await git(worktree, ...identity, "commit-tree", tree, "-p", base, "-m", message);
  await git(worktree, "branch", "--force", branch, commit);
  return true;
}
