import { parseArgs } from "node:util";
import { formatColumns } from "@/cli/terminal";
import type { Database } from "@/db/client";
import { openScratchDatabase } from "@/lib/runtime/scratch-database";
import { groupBy, sum } from "@/lib/util/collections";
import { UserError } from "@/lib/util/errors";
import { formatPercent } from "@/lib/util/format";
import { readTasks } from "./corpus/arrangements";
import { type Found, loadFound, runSource } from "./corpus/run-source";
import {
  type Agreement,
  countExact,
  scorePairs,
  scoreVerdicts,
  totalAgreement,
} from "./corpus/scores";
import {
  type Corpus,
  type LabelledSource,
  readCorpus,
  type UntaggedSource,
} from "./corpus/sources";
import { measureStitching, type StitchingScore } from "./corpus/stitching";

const MIN_AGREEMENT = 0.9;
const MAX_UNSATISFIED_PASSED = 0.1;
const MIN_PAIRWISE_F1 = 0.95;
const USAGE = "Usage: npm run bench:corpus -- FOLDER [--only-stitching] [--seeds 101,102,103]";

interface Check {
  target: string;
  measured: string;
  met: boolean;
}

function share(part: number, whole: number): string {
  return `${part} of ${whole} (${formatPercent(whole ? part / whole : null, 1)})`;
}

function print(rows: string[][]): void {
  console.log(`${formatColumns(rows)}\n`);
}

function everyCallStored(source: LabelledSource | UntaggedSource, found: Found[]): Check {
  const stored = sum(found.map(({ callIds }) => callIds.length));
  return {
    target: `${source.name}: every call is stored`,
    measured: share(stored, source.callCount),
    met: stored === source.callCount,
  };
}

function everyConversationFound({ name, conversations }: LabelledSource, found: Found[]): Check {
  const exact = countExact(found, conversations);
  return {
    target: `${name}: every conversation is found exactly`,
    measured: share(exact, conversations.size),
    met: exact === conversations.size && found.length === exact,
  };
}

function verdictRow(name: string, score: Agreement): string[] {
  const decided = score.passed + score.failed;
  return [
    name,
    share(decided, score.labelled),
    String(score.passed),
    String(score.failed),
    share(score.agreed, decided),
    share(score.unsatisfiedPassed, score.unsatisfied),
  ];
}

function verdictChecks(score: Agreement): Check[] {
  const decided = score.passed + score.failed;
  return [
    {
      target: `At least ${formatPercent(MIN_AGREEMENT)} of verdicts agree with the labels`,
      measured: share(score.agreed, decided),
      // Rules that decide nothing miss the target.
      met: decided > 0 && score.agreed / decided >= MIN_AGREEMENT,
    },
    {
      target: `At most ${formatPercent(MAX_UNSATISFIED_PASSED)} of the unsatisfied are passed`,
      measured: share(score.unsatisfiedPassed, score.unsatisfied),
      met: score.unsatisfiedPassed <= MAX_UNSATISFIED_PASSED * score.unsatisfied,
    },
  ];
}

function printRules(found: Found[]): void {
  const groups = [...groupBy(found, ({ verdict, rule }) => `${verdict} ${rule}`).values()];
  const rows = groups
    .sort((a, b) => b.length - a.length)
    .map((group) => [group[0].rule ?? "", group[0].verdict, String(group.length)]);
  print([["Rule", "Verdict", "Conversations"], ...rows]);
}

async function measureRules(db: Database, sources: LabelledSource[]): Promise<Check[]> {
  const runs = [];
  for (const source of sources) {
    const found = await loadFound(db, await runSource(db, source));
    runs.push({ source, found, score: scoreVerdicts(found, source.labels) });
  }
  const total = totalAgreement(runs.map(({ score }) => score));
  print([
    ["Source", "Decided", "Passed", "Failed", "Agree with the label", "Unsatisfied, yet passed"],
    ...runs.map(({ source, score }) => verdictRow(source.name, score)),
    verdictRow("all", total),
  ]);
  printRules(runs.flatMap(({ found }) => found));
  return [
    ...runs.map(({ source, found }) => everyCallStored(source, found)),
    ...runs.map(({ source, found }) => everyConversationFound(source, found)),
    ...verdictChecks(total),
  ];
}

async function measureInference(db: Database, source: UntaggedSource): Promise<Check[]> {
  const found = await loadFound(db, await runSource(db, source));
  const groups = found.map(({ callIds }) => callIds);
  const { precision, recall, f1 } = scorePairs(groups, source.truth);
  const trueCount = new Set(source.truth.values()).size;
  print([
    ["Source", "Inferred", "True", "Pairwise precision", "Pairwise recall"],
    [source.name, `${found.length}`, `${trueCount}`, precision.toFixed(3), recall.toFixed(3)],
  ]);
  const target = `${source.name}: pairwise F1 is at least ${MIN_PAIRWISE_F1}`;
  return [
    everyCallStored(source, found),
    { target, measured: f1.toFixed(3), met: f1 >= MIN_PAIRWISE_F1 },
  ];
}

async function measureArrangements(corpus: Corpus, seeds: number[]): Promise<Check[]> {
  const cells = ({ f1, exact, tasks }: StitchingScore) => [f1.toFixed(3), `${exact} of ${tasks}`];
  const rows = [["Source", "Asks", "F1", "Exact", "F1 by time and exact ask", "Exact"]];
  const checks: Check[] = [];
  for (const source of [...corpus.labelled, ...corpus.untagged]) {
    const tasks = await readTasks(source.folder, source.truth);
    for (const { name, hasTarget, inferred, baseline } of measureStitching(tasks, seeds)) {
      rows.push([source.name, name, ...cells(inferred), ...cells(baseline)]);
      const target = `${source.name}, ${name}: pairwise F1 is at least ${MIN_PAIRWISE_F1}`;
      const { f1 } = inferred;
      if (hasTarget) checks.push({ target, measured: f1.toFixed(3), met: f1 >= MIN_PAIRWISE_F1 });
    }
  }
  print(rows);
  return checks;
}

async function measurePipeline(corpus: Corpus): Promise<Check[]> {
  const { db, close } = await openScratchDatabase();
  try {
    const checks = await measureRules(db, corpus.labelled);
    for (const source of corpus.untagged) checks.push(...(await measureInference(db, source)));
    return checks;
  } finally {
    await close();
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      "only-stitching": { type: "boolean" },
      seeds: { type: "string", default: "101,102,103,104,105" },
    },
  });
  const [root] = positionals;
  if (!root || !/^\d+(,\d+)*$/.test(values.seeds)) throw new UserError("invalid_input", USAGE);
  const corpus = await readCorpus(root);
  const checks = [
    ...(values["only-stitching"] ? [] : await measurePipeline(corpus)),
    ...(await measureArrangements(corpus, values.seeds.split(",").map(Number))),
  ];
  print(checks.map(({ met, target, measured }) => [met ? "met" : "MISSED", target, measured]));
  if (checks.some(({ met }) => !met)) process.exitCode = 1;
}

await main().catch((error) => {
  console.error(error instanceof UserError ? error.message : error);
  process.exitCode = 1;
});
