import { and, eq, isNotNull } from "drizzle-orm";
import { formatColumns } from "@/cli/terminal";
import { using } from "@/cli/with-database";
import type { Database } from "@/db/client";
import { conversationExtracts, conversations } from "@/db/schema/conversations";
import type { Random } from "@/lib/calibration/random";
import { seededRandom, shuffled } from "@/lib/calibration/random";
import { formatPoints, formatShare } from "@/lib/counts/wording";
import { chanceOf } from "@/lib/estimate/chance";
import { askAmong } from "@/lib/estimate/cues";
import type { TrainingExample } from "@/lib/estimate/fit";
import { accuracyOf, learnFrom } from "@/lib/estimate/fit";
import { itsExtract } from "@/lib/estimate/store";
import type { Ending, Weights } from "@/lib/model/estimate";
import type { Verdict } from "@/lib/model/results";
import { openScratchDatabase } from "@/lib/runtime/scratch-database";
import { distinct, groupBy, sum } from "@/lib/util/collections";
import { UserError } from "@/lib/util/errors";
import { formatPercent } from "@/lib/util/format";
import { runSource } from "./corpus/run-source";
import type { LabelledSource } from "./corpus/sources";
import { readCorpus } from "./corpus/sources";

const LABELS = [0, 20, 50];
const SPLITS = 200;
/** Of a set's conversations, at least this share is kept to score on. */
const LEAST_UNSEEN = 0.3;

interface Case extends TrainingExample {
  /** By the rules. Where they abstain, the estimate answers. */
  verdict: Verdict;
  hasFailedCall: boolean;
  ending: Ending | null;
}

async function loadCases(db: Database, source: LabelledSource): Promise<Case[]> {
  const projectId = await runSource(db, source);
  const { outcomeId, verdict, failedCallCount, ending } = conversations;
  const rows = await db
    .select({ outcomeId, verdict, failedCallCount, ending, cues: conversationExtracts.cues })
    .from(conversations)
    .innerJoin(conversationExtracts, itsExtract)
    .where(and(eq(conversations.projectId, projectId), isNotNull(conversations.gradeId)))
    .orderBy(outcomeId);
  return rows.flatMap((row) => {
    const served = source.labels.get(row.outcomeId ?? "");
    return served === undefined
      ? []
      : { ...row, served, isRandom: false, hasFailedCall: row.failedCallCount > 0 };
  });
}

/** The mean of the shares of served and of failed users that are told right. */
function balanced(guesses: readonly { served: boolean; chance: number }[]): string {
  const { served, failed } = accuracyOf(guesses);
  return formatPercent((served.count / served.total + failed.count / failed.total) / 2);
}

function answer(weights: Weights, { verdict, cues, served }: Case) {
  const chance = verdict === "undecided" ? chanceOf(weights, cues) : Number(verdict !== "fail");
  return { served, chance };
}

/** Labels some conversations, as a file of labels would, and answers those whose asks none of them had. */
function tryLabels(cases: readonly Case[], labels: number, random: Random) {
  const asks = shuffled([...groupBy(cases, ({ cues }) => askAmong(cues)).values()], random);
  const taught = asks.flat().slice(0, labels);
  const unseen = asks.filter((alike) => !alike.some((each) => taught.includes(each))).flat();
  const { weights, isUsed } = learnFrom(taught);
  const guesses = unseen.map((each) => answer(weights, each));
  const rateError =
    sum(guesses.map(({ served, chance }) => chance - Number(served))) / guesses.length;
  return { guesses, isUsed, rateError };
}

function rowsOf(name: string, cases: readonly Case[]): string[][] {
  const goingBy = (isServed: (each: Case) => boolean) =>
    balanced(cases.map((each) => ({ served: each.served, chance: Number(isServed(each)) })));
  const rows = [
    [`${name}, ${cases.length}`, "No call failed", goingBy(({ hasFailedCall }) => !hasFailedCall)],
    [
      "",
      "The last call gave neither an error nor nothing",
      goingBy(({ ending }) => ending === "other"),
    ],
  ];
  const most = Math.floor(cases.length * (1 - LEAST_UNSEEN));
  for (const labels of distinct(LABELS.map((wanted) => Math.min(wanted, most)))) {
    const random = seededRandom(`${name} ${labels}`);
    const tries = Array.from({ length: SPLITS }, () => tryLabels(cases, labels, random));
    const guesses = tries.flatMap((each) => each.guesses);
    const { served, failed } = accuracyOf(guesses);
    rows.push([
      "",
      `The rules and the estimate, ${labels} labels`,
      balanced(guesses),
      formatShare(served.count + failed.count, guesses.length),
      formatPoints(sum(tries.map(({ rateError }) => rateError)) / SPLITS),
      formatShare(tries.filter(({ isUsed }) => isUsed).length, SPLITS),
    ]);
  }
  return rows;
}

async function main(roots: string[]): Promise<void> {
  if (roots.length === 0)
    throw new UserError("invalid_input", "Usage: npm run bench:estimate -- FOLDER…");
  const rows = [
    [
      "Set",
      "Going by",
      "Balanced accuracy",
      "Told right",
      "Error of the rate",
      "Learned model used",
    ],
  ];
  await using(openScratchDatabase(), async ({ db }) => {
    for (const root of roots) {
      for (const source of (await readCorpus(root)).labelled) {
        rows.push(...rowsOf(source.name, await loadCases(db, source)));
      }
    }
  });
  console.log(`${SPLITS} seeded draws of the labels. Only asks that no label had are scored.\n`);
  console.log(formatColumns(rows));
}

await main(process.argv.slice(2)).catch((error) => {
  console.error(error instanceof UserError ? error.message : error);
  process.exitCode = 1;
});
