import type { Database } from "@/db/client";
import type { PatternRow } from "@/db/schema/patterns";
import { liveVersion } from "@/lib/judge/versions";
import type { FixCheck } from "@/lib/model/patterns";
import { withNames } from "./describe";
import { leastShareStruck, loadExposures, onsetOf, shareStruck, type Window } from "./exposure";
import { hasDropped, sampleSizeFor } from "./statistics";

const MAX_BASELINE = 5_000;
/** Less traffic than this between the ticket and the fix makes a worse baseline than a biased one. */
const MIN_SINCE_TICKET = 30;

export type Plan = Pick<FixCheck, "baseline" | "baselineFrom" | "sampleSize">;

async function watch(db: Database, row: PatternRow) {
  const [pattern = { ...row, tools: [] }] = await withNames(db, row.projectId, [row]);
  const version = await liveVersion(db, row.projectId);
  const load = (window: Window) => loadExposures(db, pattern, version, window);
  const shareBetween = async (after: Date, until: Date) =>
    leastShareStruck(
      await load({ after, until, take: "last", limit: MAX_BASELINE, anyVersion: true }),
    );
  return { graderVersion: version?.number ?? null, load, shareBetween };
}

/**
 * Chooses the baseline, from what came before the fix alone. Tickets are filed at peaks, so the
 * traffic since the ticket is preferred. The first occurrence is left out for the same reason.
 */
export async function planCheck(db: Database, pattern: PatternRow, fixedAt: Date): Promise<Plan> {
  const { shareBetween } = await watch(db, pattern);
  const { ticketedAt } = pattern;
  // Weeks in which an earlier fix held say nothing of the rate that this one has to lower.
  const heldSince = pattern.fixCheck?.finding === "dropped" ? pattern.fixedAt : null;
  if (ticketedAt && (!heldSince || ticketedAt > heldSince)) {
    const before = await shareBetween(ticketedAt, fixedAt);
    if (before.total >= MIN_SINCE_TICKET) {
      return { baseline: "since_ticket", baselineFrom: ticketedAt.toISOString(), sampleSize: null };
    }
  }
  const onset = (await onsetOf(db, pattern, heldSince)) ?? fixedAt;
  return { baseline: "since_onset", baselineFrom: onset.toISOString(), sampleSize: null };
}

/** Counts afresh on both sides of the fix, so that a new grader version never meets an old one. */
export async function checkFix(
  db: Database,
  pattern: PatternRow,
  fixedAt: Date,
  plan: Plan,
): Promise<FixCheck> {
  const { graderVersion, load, shareBetween } = await watch(db, pattern);
  const before = await shareBetween(new Date(plan.baselineFrom), fixedAt);
  const sampleSize = plan.sampleSize ?? sampleSizeFor(before);
  const known = { ...plan, graderVersion, sampleSize, before, recent: null };
  if (sampleSize === null || sampleSizeFor(before) === null) {
    return { ...known, finding: "no_baseline", after: { count: 0, total: 0 } };
  }

  const after = shareStruck(await load({ from: fixedAt, take: "first", limit: sampleSize }));
  if (after.total < sampleSize) return { ...known, after, finding: "collecting" };
  return { ...known, after, finding: hasDropped(before, after) ? "dropped" : "no_clear_drop" };
}

/**
 * For a verified fix: as many of the latest conversations as verified it. Under a new grader
 * version, the first that it graded after the fix stand in for the sample.
 */
export async function checkRecent(
  db: Database,
  pattern: PatternRow,
  fixedAt: Date,
  verified: FixCheck,
): Promise<FixCheck> {
  const { graderVersion, load } = await watch(db, pattern);
  const limit = verified.after.total;
  const sample = await load({ from: fixedAt, take: "first", limit });
  const after = shareStruck(sample);
  if (after.total < limit) return { ...verified, recent: null };

  const recent = shareStruck(await load({ after: sample.at(-1)?.startedAt, take: "last", limit }));
  const isSameVersion = graderVersion === verified.graderVersion;
  return { ...verified, recent, after: isSameVersion ? verified.after : after };
}
