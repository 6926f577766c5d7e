import { LIKELY_COLORS, STAGE_COLORS, tint, VERDICT_COLORS } from "@/components/ui/colors";
import { unstagedIn } from "@/lib/counts/rates";
import type { Tally } from "@/lib/counts/tally";
import type { Filters } from "@/lib/filters/filters";
import { LIKELY_LABELS } from "@/lib/model/estimate";
import type { TermName } from "@/lib/model/glossary";
import { STAGES } from "@/lib/model/results";
import { STAGE_LABELS, VERDICT_LABELS } from "@/lib/model/stages";

/** One part of a stacked bar, and its entry in the legend. */
export interface Segment {
  label: string;
  term: TermName;
  color: string;
  count: number;
  only: Filters;
}

/** From served to failed, and then those that are no part of a rate. */
export const STANDINGS = [
  "pass",
  "partial",
  "likely_served",
  "likely_failed",
  "fail",
  "pending",
  "unmeasurable",
] as const;
export type Standing = (typeof STANDINGS)[number];

/** Conversations without a verdict are paler, so that they never read as one. */
export const STANDING_FILLS: Record<Standing, string> = {
  ...VERDICT_COLORS,
  likely_served: tint(LIKELY_COLORS.served, 0.35),
  likely_failed: tint(LIKELY_COLORS.failed, 0.35),
  pending: tint(VERDICT_COLORS.pending, 0.5),
  unmeasurable: tint(VERDICT_COLORS.unmeasurable, 0.25),
};

export function segmentOf(tally: Tally, standing: Standing): Segment {
  const segment = { term: standing, color: STANDING_FILLS[standing], count: tally[standing] };
  if (standing !== "likely_served" && standing !== "likely_failed") {
    return { ...segment, label: VERDICT_LABELS[standing], only: { verdict: [standing] } };
  }
  const likely = standing === "likely_served" ? "served" : "failed";
  return { ...segment, label: LIKELY_LABELS[likely], only: { likely } };
}

/** Those that any conversation has. */
export function standingSegments(tally: Tally): Segment[] {
  return STANDINGS.map((standing) => segmentOf(tally, standing)).filter(({ count }) => count > 0);
}

export function measurableSegments(tally: Tally): Segment[] {
  return standingSegments({ ...tally, pending: 0, unmeasurable: 0 });
}

/** The failures by stage, then those whose label names none, then the likely ones. */
export function failureSegments(tally: Tally): Segment[] {
  const staged = STAGES.map(
    (stage): Segment => ({
      label: STAGE_LABELS[stage],
      term: `stage_${stage}`,
      color: STAGE_COLORS[stage],
      count: tally[stage],
      only: { stage },
    }),
  );
  const unstaged: Segment = {
    label: "No stage given",
    term: "unstaged",
    color: VERDICT_COLORS.undecided,
    count: unstagedIn(tally),
    only: { stage: null },
  };
  return [...staged, unstaged, segmentOf(tally, "likely_failed")].filter(({ count }) => count > 0);
}

/** The band of a corrected rate. */
export const INTERVAL_FILL = tint("var(--color-accent)", 0.14);
