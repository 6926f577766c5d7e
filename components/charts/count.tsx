import type { ReactNode } from "react";
import { decidedIn } from "@/lib/counts/rates";
import type { Tally } from "@/lib/counts/tally";
import type { Filters } from "@/lib/filters/filters";
import type { Verdict } from "@/lib/model/results";
import { DECIDED_VERDICTS, MEASURABLE_VERDICTS } from "@/lib/model/results";
import { plural } from "@/lib/util/text";
import { Drill } from "./drill";
import type { Slice } from "./slice";

/** A slice and its counts: what most figures are drawn from. */
export interface Tallied {
  slice: Slice;
  tally: Tally;
}

type Group = Verdict | "conversations" | "decided" | "measurable" | "likely_failed";

function membersOf(group: Group, tally: Tally): { only?: Filters; count: number } {
  switch (group) {
    case "conversations":
      return { count: tally.conversations };
    case "decided":
      return { only: { verdict: DECIDED_VERDICTS }, count: decidedIn(tally) };
    case "measurable":
      return { only: { verdict: MEASURABLE_VERDICTS }, count: tally.measurable };
    case "likely_failed":
      return { only: { likely: "failed" }, count: tally.likely_failed };
    default:
      return { only: { verdict: [group] }, count: tally[group] };
  }
}

interface CountProps extends Tallied {
  of: Group;
  /** Follows the count, in the plural if need be. */
  noun?: string;
  className?: string;
  /** The figure, if it is not the count itself. */
  children?: ReactNode;
}

/** Takes the number and its link from one place, so that they cannot disagree. */
export function Count({ of, tally, noun, children, ...props }: CountProps) {
  const { only, count } = membersOf(of, tally);
  return (
    <Drill only={only} count={count} {...props}>
      {noun ? plural(count, noun) : children}
    </Drill>
  );
}
