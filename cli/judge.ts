import { readFile } from "node:fs/promises";
import { Command } from "commander";
import type { Database } from "@/db/client";
import { loadScoredVersions, type ScoredVersion } from "@/lib/calibration/bench/scored-versions";
import { promoteVersion } from "@/lib/calibration/bench/trials";
import { createCandidate } from "@/lib/judge/candidates";
import { testJudge } from "@/lib/judge/test-judge";
import { getConfig } from "@/lib/runtime/config";
import { formatDuration, NO_VALUE } from "@/lib/util/format";
import { plural, printable } from "@/lib/util/text";
import { checkFiles } from "./files";
import { judgeBenchCommand } from "./judge-bench";
import { positiveInteger } from "./option-values";
import { formatColumns, note } from "./terminal";
import { existingProject, withDatabase } from "./with-database";

interface InProject {
  project?: string;
}

function inProject(options: InProject, work: (db: Database, projectId: string) => Promise<void>) {
  return withDatabase(async (db) => work(db, (await existingProject(db, options.project)).id));
}

function test(options: InProject): Promise<void> {
  return inProject(options, async (db, projectId) => {
    const { model, result, reason, tokens, milliseconds } = await testJudge(
      db,
      projectId,
      getConfig(),
    );
    const cost = `${formatDuration(milliseconds)} and ${plural(tokens, "token")}`;
    console.log(printable(`${model} graded the sample as ${result}, in ${cost}: ${reason}`));
    if (result !== "resolved")
      note("warning: the sample is plainly resolved. Try a stronger model.");
  });
}

function versionRow({
  version: { number, rulesVersion, judge },
  role,
  score,
}: ScoredVersion): string[] {
  return [
    String(number),
    role,
    String(rulesVersion),
    judge?.model ?? NO_VALUE,
    judge
      ? `${plural(judge.guidance.length, "character")}, ${plural(judge.examples.length, "example")}`
      : NO_VALUE,
    score ? `${score.graded} of ${score.cases}` : NO_VALUE,
    score?.slices.overall.kappa?.toFixed(2) ?? NO_VALUE,
  ];
}

function versions(options: InProject): Promise<void> {
  return inProject(options, async (db, projectId) => {
    const heading = ["VERSION", "STATE", "RULES", "MODEL", "GUIDANCE", "LABELS GRADED", "KAPPA"];
    console.log(
      formatColumns([heading, ...(await loadScoredVersions(db, projectId)).map(versionRow)]),
    );
  });
}

async function candidate(options: InProject & { model?: string; guidance?: string }) {
  if (options.guidance) await checkFiles([options.guidance]);
  const guidance = options.guidance && (await readFile(options.guidance, "utf8"));
  await inProject(options, async (db, projectId) => {
    const changes = { model: options.model, guidance };
    console.log((await createCandidate(db, projectId, getConfig(), changes)).number);
  });
}

function promote(number: number, options: InProject): Promise<void> {
  return inProject(options, async (db, projectId) => {
    await promoteVersion(db, projectId, getConfig(), number);
    note(`Version ${number} grades new traffic. \`valueloop regrade\` applies it to history.`);
  });
}

export const judgeCommand = new Command("judge")
  .description("test the judge, and manage and score grader versions")
  .addCommand(judgeBenchCommand);

function subcommand(name: string, description: string): Command {
  return judgeCommand
    .command(name)
    .description(description)
    .option("--project <name>", "the only project by default");
}

subcommand("test", "have the judge grade a made-up conversation").action(test);
subcommand("versions", "list the grader versions").action(versions);
subcommand("candidate", "make a version with today's rubric examples, and print its number")
  .option("--model <name>", "another model of the same provider")
  .option("--guidance <file>", "the team's own guidance, as text")
  .action(candidate);
subcommand("promote", "have a version grade new traffic")
  .argument("<version>", "its number", positiveInteger)
  .action(promote);
