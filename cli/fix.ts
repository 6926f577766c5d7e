import { Command, Option } from "commander";
import type { FixBrief } from "@/lib/integrations/fix-brief";
import { codeSpan } from "@/lib/integrations/inert";
import { splitCommand } from "@/lib/util/command-line";
import { UserError } from "@/lib/util/errors";
import { type Dashboard, withDashboard } from "./dashboard";
import { type EvalFlags, runOptionsFrom, withEvalFlags } from "./eval-options";
import { attemptFix, type Workshop } from "./fix/attempt-fix";
import { findOwningFiles } from "./fix/owning-files";
import { pullRequestsOf } from "./fix/pull-request";
import { askGit, hasBranch } from "./fix/repository";
import { note } from "./terminal";

interface FixFlags extends EvalFlags {
  pattern?: string;
  agent?: string;
  setup?: string;
  openPr?: boolean;
  repo?: string;
}

/** How far down the queue one run looks for something that it can fix. */
const MAX_CANDIDATES = 10;

async function briefFor(dashboard: Dashboard, repository: string, id: string): Promise<FixBrief> {
  const brief = await dashboard.fixBrief(id);
  const files = (await findOwningFiles(repository, brief.tools)).map(
    (file) => `- ${codeSpan(file)}`,
  );
  const where = files.join("\n") || "No tracked file names the tool.";
  return { ...brief, brief: `${brief.brief}\n\n## Files that own the tool\n\n${where}\n` };
}

async function fixFirst(
  dashboard: Dashboard,
  workshop: Workshop,
  queue: string[],
  flags: FixFlags,
) {
  const { repository } = workshop;
  const pulls = flags.openPr ? await pullRequestsOf(repository, flags.repo) : null;
  for (const id of queue.slice(0, MAX_CANDIDATES)) {
    const brief = await briefFor(dashboard, repository, id);
    const branch = `valueloop/fix-${brief.pattern.slice(0, 8)}${flags.pattern ? `-${Date.now().toString(36)}` : ""}`;
    note(brief.title);
    if ((await hasBranch(repository, branch)) || (await pulls?.exists(branch))) {
      note(`Passed over: ${branch} has been tried. Name it with --pattern to try again.`);
      continue;
    }
    const proof = await attemptFix(dashboard, workshop, brief, branch);
    if (proof) return console.log(pulls ? await pulls.open(branch, brief, proof) : branch);
    note("Passed over: none of its evals fails, so no fix could be shown.");
  }
  note("Nothing was fixed.");
}

async function fix(server: string[], given: FixFlags, command: Command): Promise<void> {
  // An agent in the environment should not stand in the way of asking for the brief.
  const wantsBrief =
    server.length === 0 && command.getOptionValueSource("agent") === "env" && !given.openPr;
  const flags = wantsBrief ? { ...given, agent: undefined } : given;
  const repository = await askGit(process.cwd(), "rev-parse", "--show-toplevel");
  if (!repository)
    throw new UserError("invalid_input", "Run this in your server's git repository.");
  if (flags.openPr && !flags.agent)
    throw new UserError("invalid_input", "--open-pr needs --agent.");
  if (flags.agent && server.length === 0) {
    throw new UserError(
      "invalid_input",
      "After --, give the command that starts your server, for the evals.",
    );
  }

  await withDashboard(flags.project, async (dashboard) => {
    const queue = flags.pattern ? [flags.pattern] : await dashboard.fixQueue();
    const [top] = queue;
    if (!top) return note("Engineering has nothing to fix.");
    if (!flags.agent) return console.log((await briefFor(dashboard, repository, top)).brief);

    const setup = flags.setup ? splitCommand(flags.setup, "--setup") : null;
    const workshop = {
      repository,
      server,
      setup,
      agent: splitCommand(flags.agent, "--agent"),
      evals: runOptionsFrom(flags),
    };
    await fixFirst(dashboard, workshop, queue, flags);
  });
}

export const fixCommand = withEvalFlags(new Command("fix"))
  .description("print a brief for engineering's top pattern, or have a coding agent fix it")
  .argument("[server...]", "after --, the command that starts your server over stdio")
  .option("--pattern <id>", "in place of the top one")
  .addOption(
    new Option(
      "--agent <command>",
      "gets the brief on standard input, and its path for {brief}",
    ).env("VALUELOOP_FIX_AGENT"),
  )
  .option("--setup <command>", "installs and builds, before each run of the evals")
  .option("--open-pr", "push the branch and open a draft pull request, if the evals show a fix")
  .option("--repo <owner/name>", "by default, that of the remote origin")
  .action(fix);
