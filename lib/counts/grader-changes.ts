import { isDeepStrictEqual } from "node:util";
import type { Database } from "@/db/client";
import { dailyConversations as counted } from "@/db/schema/daily-counts";
import type { GraderVersion } from "@/db/schema/grades";
import { asDay } from "@/lib/filters/day-sql";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { listVersions } from "@/lib/judge/versions";
import { groupBy, sum } from "@/lib/util/collections";
import type { Day, Period } from "@/lib/util/days";
import { CONVERSATION_COUNTS } from "./conversation-counts";
import { SMALL_SAMPLE } from "./rates";
import { readCounts } from "./read-counts";
import { total } from "./tally-sql";

/** Who answers for most of what the rules leave. A number is the judge of that grader version. */
export type MainGrader = "reviewers" | "estimate" | number;

export interface GraderChange {
  /** The first day of the new grader's traffic. */
  day: Day;
  from: MainGrader;
  to: MainGrader;
}

/** How many of a day's conversations each has answered for. */
export interface GradedDay {
  day: Day;
  answers: Map<MainGrader, number>;
}

/** Below this a day is mixed, and belongs to neither side of a change. */
const MAIN_SHARE = 2 / 3;
/** A sample passes over many in a row, so one that was passed over hardly shows that no judge read. */
const UNSAMPLED_WEIGHT = 0.05;

/** `days` are in order. A stretch of a few conversations is no change. */
export function findGraderChanges(days: readonly GradedDay[]): GraderChange[] {
  const stretches: { day: Day; grader: MainGrader; size: number }[] = [];
  for (const { day, answers } of days) {
    const all = sum([...answers.values()]);
    const [grader, size] = [...answers].find(([, size]) => size >= MAIN_SHARE * all) ?? [];
    if (grader === undefined || !size) continue;
    const last = stretches.at(-1);
    if (last?.grader === grader) last.size += size;
    else stretches.push({ day, grader, size });
  }
  const lasting = stretches.filter(({ size }) => size >= SMALL_SAMPLE);
  return lasting.flatMap(({ day, grader }, place) => {
    const from = lasting[place - 1]?.grader ?? grader;
    return from === grader ? [] : { day, from, to: grader };
  });
}

/** New rules make a new version of the same judge. The first of them stands for all. */
export function firstWithSameJudge(versions: readonly GraderVersion[], number: number): number {
  const { judge } = versions.find((version) => version.number === number) ?? {};
  return versions.findLast((version) => isDeepStrictEqual(version.judge, judge))?.number ?? number;
}

/** Where the project's traffic, as it is graded today, goes from one grader to another. */
export async function loadGraderChanges(
  db: Database,
  project: ProjectScope,
): Promise<GraderChange[]> {
  const versions = await listVersions(db, project.id);
  const query = { project, filters: {}, by: ["day", "judgeVersion"] as const };
  const rows = await readCounts(db, CONVERSATION_COUNTS, query, (counts) =>
    counts
      .select({
        day: asDay(counted.day),
        version: counted.judgeVersion,
        reviewed: total(counted.by_reviewer),
        judged: total(counted.by_judge),
        undecided: total(counted.undecided),
        unsampled: total(counted.unsampled),
      })
      .from(counted)
      .groupBy(counted.day, counted.judgeVersion)
      .orderBy(counted.day),
  );
  const days = [...groupBy(rows, ({ day }) => day)].map(([day, parts]) => {
    const answers = new Map<MainGrader, number>();
    const add = (grader: MainGrader, size: number) =>
      answers.set(grader, (answers.get(grader) ?? 0) + size);
    const wasJudged = parts.some(({ judged }) => judged > 0);
    for (const { version, reviewed, judged, undecided, unsampled } of parts) {
      add("reviewers", reviewed);
      add("estimate", undecided - unsampled + (wasJudged ? 0 : unsampled * UNSAMPLED_WEIGHT));
      if (version !== null) add(firstWithSameJudge(versions, version), judged);
    }
    return { day, answers };
  });
  return findGraderChanges(days);
}

export function changesWithin(
  changes: readonly GraderChange[],
  { from, to }: Period,
): GraderChange[] {
  return changes.filter(({ day }) => day > from && day <= to);
}
