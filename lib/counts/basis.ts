import type { Filters } from "@/lib/filters/filters";
import { withMost } from "@/lib/util/collections";
import { formatCount } from "@/lib/util/format";
import { decidedIn, isEstimated } from "./rates";
import type { Tally } from "./tally";

/** Some of the conversations that a rate rests on. */
export interface Basis {
  count: number;
  /** Follows the count, as in "20 labelled". */
  words: string;
  only: Filters;
}

/** What a rate rests on, from the highest rung to the lowest. */
export function basisOf(tally: Tally): Basis[] {
  const byRules = decidedIn(tally) - tally.by_reviewer - tally.by_judge;
  const all: Basis[] = [
    { count: tally.by_reviewer, words: "labelled", only: { graded_by: "reviewer" } },
    { count: tally.by_judge, words: "judged", only: { graded_by: "judge" } },
    { count: byRules, words: "by the rules", only: { graded_by: "rules" } },
    { count: tally.undecided, words: "estimated", only: { verdict: ["undecided"] } },
  ];
  return all.filter(({ count }) => count > 0);
}

/** Reads "all estimated", or "3 labelled, 17 estimated". */
export function describeBasis(tally: Tally): string {
  const parts = basisOf(tally);
  if (parts.length === 1 && tally.measurable > 1) return `all ${parts[0]?.words}`;
  return parts.map(({ count, words }) => `${formatCount(count)} ${words}`).join(", ");
}

/** Short enough for a cell: how many are estimated, or else who gave most of the verdicts. */
export function summarizeBasis(tally: Tally): string {
  const parts = basisOf(tally);
  if (parts.length === 1) return describeBasis(tally);
  const [main] = isEstimated(tally) ? parts.slice(-1) : withMost(parts, ({ count }) => count);
  return main ? `${formatCount(main.count)} ${main.words}` : "";
}
