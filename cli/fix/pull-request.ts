import { describeRun, type FinishedRun } from "@/lib/evals/run";
import type { FixBrief } from "@/lib/integrations/fix-brief";
import { connectGitHub, parseRepository } from "@/lib/integrations/github";
import { markdownText } from "@/lib/integrations/inert";
import { getConfig } from "@/lib/runtime/config";
import { UserError } from "@/lib/util/errors";
import { askGit, git } from "./repository";

export interface Proof {
  before: FinishedRun;
  after: FinishedRun;
}

export interface PullRequests {
  /** Open, merged or turned down. */
  exists(branch: string): Promise<boolean>;
  open(branch: string, brief: FixBrief, proof: Proof): Promise<string>;
}

/** It quotes no conversation, because a repository often has more readers than the dashboard. */
function describe({ title, ticket }: FixBrief, { before, after }: Proof): string {
  return [
    `A coding agent's fix for: ${markdownText(title)}.`,
    ...(ticket ? [`Fixes [${ticket.reference}](${ticket.url}).`] : []),
    `- Evals before. ${describeRun(before)}\n- Evals after. ${describeRun(after)}`,
    "Nobody has read this change yet. The agent was shown text from real traffic, so review it as you would a stranger's.",
  ].join("\n\n");
}

async function repositoryOf(folder: string): Promise<string> {
  const origin = await askGit(folder, "remote", "get-url", "origin");
  const [, name] = /^(?:\w+:\/\/|\w+@).*?[:/]([^/:]+\/[^/]+?)(?:\.git)?\/?$/.exec(origin) ?? [];
  if (name) return name;
  throw new UserError("invalid_input", "Name the GitHub repository with --repo owner/name.");
}

/** Asks GitHub at once, so that a bad token is found before an agent has been paid. */
export async function pullRequestsOf(
  folder: string,
  name: string | undefined,
): Promise<PullRequests> {
  const { pulls, repos } = connectGitHub(getConfig()).rest;
  const repository = parseRepository(name ?? (await repositoryOf(folder)));
  const base = (await repos.get(repository)).data.default_branch;
  return {
    async exists(branch) {
      const head = `${repository.owner}:${branch}`;
      return (await pulls.list({ ...repository, head, state: "all" })).data.length > 0;
    },
    async open(head, brief, proof) {
      await git(folder, "push", "origin", `refs/heads/${head}:refs/heads/${head}`);
      const text = { title: `Fix: ${brief.title}`, body: describe(brief, proof) };
      return (await pulls.create({ ...repository, ...text, head, base, draft: true })).data
        .html_url;
    },
  };
}
