import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { labels, type Round } from "@/db/schema/labels";
import { liveVersion } from "@/lib/judge/versions";
import { FEWEST_LABELS, type StratumSizes } from "@/lib/model/label";
import { shareOf } from "@/lib/util/statistics";
import { type Estimate, estimateRate, totalOf } from "./estimator";
import { type LabelGrades, loadLabelGrades, stratumOf } from "./label-grades";
import { loadLabels } from "./load-labels";
import { type SampledLabel, sampleOf } from "./round-sample";
import { listRounds } from "./rounds";

export interface MeasuredRound {
  round: Round;
  sample: SampledLabel[];
  estimate: Estimate;
}

/** The grader's own figure: the satisfied among those that it decided. */
export function rawRateOf({ pass, partial, fail }: StratumSizes): number | null {
  return shareOf(pass + partial, pass + partial + fail);
}

export function labelsToBegin(round: Round): number {
  return Math.min(FEWEST_LABELS, totalOf(round.sizes));
}

/** Null until the round has enough labels. */
export function estimateRound(round: Round, sample: readonly SampledLabel[]): Estimate | null {
  return sample.length < labelsToBegin(round) ? null : estimateRate(round.sizes, sample);
}

/**
 * The round behind the headline: the newest with enough labels, if possible among the `preferred`.
 * A simulated round serves only until people have measured one.
 */
export async function findMeasuredRound(
  db: Database,
  projectId: string,
  preferred: (round: Round) => boolean = () => true,
): Promise<MeasuredRound | null> {
  const candidates = (await listRounds(db, projectId)).sort(
    (a, b) =>
      Number(a.simulated) - Number(b.simulated) || Number(preferred(b)) - Number(preferred(a)),
  );
  for (const round of candidates) {
    const sample = sampleOf(round, await loadLabels(db, projectId, eq(labels.roundId, round.id)));
    const estimate = estimateRound(round, sample);
    if (estimate) return { round, sample, estimate };
  }
  return null;
}

/** A new version is live and has not graded the whole sample, so the labels do not show its errors. */
export function isBehindGrader(
  { round, sample }: Pick<MeasuredRound, "round" | "sample">,
  grades: LabelGrades,
  liveNumber: number,
): boolean {
  if (liveNumber === round.graderVersion) return false;
  return sample.some(
    (label) => (grades.current(label)?.graderVersion ?? liveNumber) !== liveNumber,
  );
}

/**
 * Carries a round's correction over to other conversations, counted by their verdicts today. So the
 * sample is regrouped by its verdicts today too, each label keeping the weight it was drawn with.
 * Null while the sample is behind the grader.
 */
export async function projectRate(
  db: Database,
  { round, sample }: MeasuredRound,
  sizes: StratumSizes,
): Promise<Estimate | null> {
  const grades = await loadLabelGrades(db, round.projectId, sample);
  const live = (await liveVersion(db, round.projectId))?.number ?? round.graderVersion;
  if (isBehindGrader({ round, sample }, grades, live)) return null;

  const regrouped = sample.map((label) => {
    const current = grades.current(label);
    return current ? { ...label, stratum: stratumOf(current) } : label;
  });
  return estimateRate(sizes, regrouped);
}
