import type { Database } from "@/db/client";
import { findMeasuredRound } from "@/lib/calibration/corrected";
import { daysStale } from "@/lib/calibration/warnings";
import { loadDataSpan } from "@/lib/filters/data-span";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";
import { liveVersion } from "@/lib/judge/versions";
import { type CorrectedRate, loadCorrectedRate } from "@/lib/screens/calibration/corrected-rate";

/** How far a slice's satisfaction is anchored to labels, and what would anchor it better. */
export interface Anchoring {
  corrected: CorrectedRate | null;
  /** Some round has enough labels, though they may say nothing of this slice. */
  measured: boolean;
  /** How long traffic has gone on since the round behind `corrected`, once that is too long. */
  daysStale: number | null;
  hasJudge: boolean;
}

export async function loadAnchoring(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<Anchoring> {
  const corrected = await loadCorrectedRate(db, project, filters);
  const span = await loadDataSpan(db, project);
  // Whoever looks back at an earlier period is well served by the labels of that time.
  const lastDay = span && filters.to && filters.to < span.to ? filters.to : span?.to;
  return {
    corrected,
    measured: corrected !== null || (await findMeasuredRound(db, project.id)) !== null,
    daysStale: corrected && daysStale(corrected, lastDay ?? null),
    hasJudge: Boolean((await liveVersion(db, project.id))?.judge),
  };
}
