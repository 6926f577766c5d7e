import { STAGE_COLORS, tint, VERDICT_COLORS } from "@/components/ui/colors";
import type { Tally } from "@/lib/counts/tally";
import type { Filters } from "@/lib/filters/filters";
import type { TermName } from "@/lib/model/glossary";
import { STAGES, type Verdict } from "@/lib/model/results";
import { STAGE_LABELS, VERDICT_LABELS } from "@/lib/model/stages";

/** One part of a stacked bar, and its entry in the legend. */
export interface Segment {
  label: string;
  term: TermName;
  color: string;
  count: number;
  only: Filters;
}

/** Conversations without a result are paler, so that they never read as a third kind of result. */
export const VERDICT_FILLS: Record<Verdict, string> = {
  ...VERDICT_COLORS,
  undecided: tint(VERDICT_COLORS.undecided, 0.5),
  pending: tint(VERDICT_COLORS.pending, 0.5),
  unmeasurable: tint(VERDICT_COLORS.unmeasurable, 0.25),
};

/** Where the undecided could take a rate. */
export const RANGE_FILL = tint("var(--color-accent)", 0.18);

export function verdictSegments(tally: Tally, verdicts: readonly Verdict[]): Segment[] {
  return verdicts.map((verdict) => ({
    label: VERDICT_LABELS[verdict],
    term: verdict,
    color: VERDICT_FILLS[verdict],
    count: tally[verdict],
    only: { verdict: [verdict] },
  }));
}

export function stageSegments(tally: Tally): Segment[] {
  return STAGES.map((stage) => ({
    label: STAGE_LABELS[stage],
    term: `stage_${stage}`,
    color: STAGE_COLORS[stage],
    count: tally[stage],
    only: { stage },
  }));
}
