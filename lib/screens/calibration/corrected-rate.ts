import type { Database } from "@/db/client";
import type { Round } from "@/db/schema/labels";
import { findMeasuredRound, projectRate } from "@/lib/calibration/corrected";
import { type Estimate, totalOf } from "@/lib/calibration/estimator";
import { summarize } from "@/lib/counts/summary";
import type { Period } from "@/lib/filters/days";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { FILTER_KEYS, type FilterKey, type Filters } from "@/lib/filters/filters";
import { byStratum, type StratumSizes } from "@/lib/model/label";

/** The satisfied share, anchored to the labels of one round. The period is that round's. */
export interface CorrectedRate extends Estimate, Period {
  round: number;
  /** How many measurable conversations it is a rate of. */
  conversations: number;
  /** The round did not sample these very conversations: they borrow its correction. */
  projected: boolean;
  /** From simulated labels, and not from people's. */
  simulated: boolean;
}

/** A slice chosen by its grades has errors of its own, which the project's say nothing about. */
const GRADE_KEYS: readonly FilterKey[] = ["result", "verdict", "stage", "graded_by"];

export async function countStrata(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<StratumSizes> {
  const summary = await summarize(db, project, filters);
  return byStratum((stratum) => summary[stratum]);
}

function overlaps(round: Round, { from = round.from, to = round.to }: Filters): boolean {
  return from <= round.to && to >= round.from;
}

/**
 * With no filter, or with a round's own days, that round's estimate. For any other slice, a
 * projection. Null until a round has enough labels, and where no projection would be honest.
 */
export async function loadCorrectedRate(
  db: Database,
  project: ProjectScope,
  filters: Filters = {},
): Promise<CorrectedRate | null> {
  const keys = FILTER_KEYS.filter((key) => filters[key] !== undefined);
  if (keys.some((key) => GRADE_KEYS.includes(key))) return null;
  const measured = await findMeasuredRound(db, project.id, (round) => overlaps(round, filters));
  if (!measured) return null;

  const { number, from, to, simulated } = measured.round;
  const isItsPeriod = keys.length === 2 && filters.from === from && filters.to === to;
  const projected = keys.length > 0 && !isItsPeriod;
  const sizes = projected ? await countStrata(db, project, filters) : measured.round.sizes;
  const estimate = projected ? await projectRate(db, measured, sizes) : measured.estimate;
  const conversations = totalOf(sizes);
  return estimate && { ...estimate, conversations, round: number, from, to, projected, simulated };
}
