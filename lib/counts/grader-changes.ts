import { isDeepStrictEqual } from "node:util";
import type { Database } from "@/db/client";
import { dailyConversations as counted } from "@/db/schema/daily-counts";
import { asDay } from "@/lib/filters/day-sql";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";
import { listVersions } from "@/lib/judge/versions";
import { distinct, groupBy, sum, withMost } from "@/lib/util/collections";
import type { Day, Period } from "@/lib/util/days";
import { CONVERSATION_COUNTS } from "./conversation-counts";
import { SMALL_SAMPLE } from "./rates";
import { readCounts } from "./read-counts";
import { totalTally } from "./tally-sql";
import type { DailyTally } from "./trend-points";

/** Who answers for what the rules leave. A number is the judge of that grader version. */
export type Answerer = "reviewers" | "estimate" | number;

export interface GraderChange {
  /** The first day of the traffic that is graded differently. */
  day: Day;
  /** Who answers for much less of it from then on, and who for much more. */
  from: Answerer;
  to: Answerer;
}

/** How many conversations each has answered for. */
type Mix = Map<Answerer, number>;

/** The share of the answers that must change hands. */
const LEAST_SHIFT = 0.4;
/** A sample passes over many in a row, so one that was passed over hardly shows that no judge read. */
const UNSAMPLED_WEIGHT = 0.05;

const sizeOf = (mix: Mix) => sum([...mix.values()]);

function addTo(mix: Mix, answerer: Answerer, count: number): void {
  mix.set(answerer, (mix.get(answerer) ?? 0) + count);
}

/** Null where the two are much alike. */
function shiftBetween(before: Mix, after: Mix): Omit<GraderChange, "day"> | null {
  const shareIn = (mix: Mix, who: Answerer) => (mix.get(who) ?? 0) / sizeOf(mix);
  const gainOf = (who: Answerer) => shareIn(after, who) - shareIn(before, who);
  const all = distinct([...before.keys(), ...after.keys()]);
  const [[from], [to]] = [withMost(all, (who) => -gainOf(who)), withMost(all, gainOf)];
  return from !== undefined && to !== undefined && gainOf(to) >= LEAST_SHIFT ? { from, to } : null;
}

/** A day's conversations, or those of them that one version of the judge has graded. */
export interface GradedPart extends DailyTally {
  judge: number | null;
}

function mixOf(parts: readonly GradedPart[]): Mix {
  const mix: Mix = new Map();
  const weight = parts.some(({ tally }) => tally.by_judge > 0) ? 0 : UNSAMPLED_WEIGHT;
  for (const { judge, tally } of parts) {
    addTo(mix, "reviewers", tally.by_reviewer);
    addTo(mix, "estimate", tally.undecided - tally.unsampled + weight * tally.unsampled);
    if (judge !== null) addTo(mix, judge, tally.by_judge);
  }
  return mix;
}

/** `parts` are in the order of their days. A stretch of a few conversations is no change. */
export function findGraderChanges(parts: readonly GradedPart[]): GraderChange[] {
  const stretches: { day: Day; mix: Mix }[] = [];
  for (const [day, own] of groupBy(parts, (part) => part.day)) {
    const mix = mixOf(own);
    if (sizeOf(mix) === 0) continue;
    const last = stretches.at(-1);
    if (!last || shiftBetween(last.mix, mix)) stretches.push({ day, mix });
    else for (const [answerer, count] of mix) addTo(last.mix, answerer, count);
  }
  const lasting = stretches.filter(({ mix }) => sizeOf(mix) >= SMALL_SAMPLE);
  return lasting.flatMap(({ day, mix }, place) => {
    const shift = shiftBetween(lasting[place - 1]?.mix ?? mix, mix);
    return shift ? { day, ...shift } : [];
  });
}

/** By grader version, the first version with the same judge. New rules alone do not make another. */
export async function loadJudges(db: Database, projectId: string): Promise<Map<number, number>> {
  const versions = (await listVersions(db, projectId)).filter(({ judge }) => judge);
  const firstWith = (judge: unknown) =>
    versions.findLast((each) => isDeepStrictEqual(each.judge, judge));
  return new Map(versions.map(({ number, judge }) => [number, firstWith(judge)?.number ?? number]));
}

/**
 * Where traffic, as it is graded today, goes from one grader to another. `days` are its tallies,
 * which are enough unless the project has had several judges. Without them, only those are told apart.
 */
export async function loadGraderChanges(
  db: Database,
  project: ProjectScope,
  filters: Filters,
  days: readonly DailyTally[] = [],
): Promise<GraderChange[]> {
  const judges = await loadJudges(db, project.id);
  const [judge = null, another] = distinct(judges.values());
  if (another === undefined) return findGraderChanges(days.map((day) => ({ ...day, judge })));

  const query = { project, filters, by: ["day", "judgeVersion"] as const };
  const rows = await readCounts(db, CONVERSATION_COUNTS, query, (counts) =>
    counts
      .select({
        day: asDay(counted.day),
        version: counted.judgeVersion,
        tally: totalTally(counted),
      })
      .from(counted)
      .groupBy(counted.day, counted.judgeVersion)
      .orderBy(counted.day),
  );
  return findGraderChanges(
    rows.map(({ version, ...row }) => ({ ...row, judge: judges.get(version ?? 0) ?? null })),
  );
}

/** A tally does not say which judge gave its verdicts, so a comparison has to be told. */
export function judgeChangesWithin(changes: readonly GraderChange[], period: Period): boolean {
  return changes.some(
    ({ day, from, to }) =>
      typeof from === "number" && typeof to === "number" && day > period.from && day <= period.to,
  );
}
