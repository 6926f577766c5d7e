import type { ReactNode } from "react";
import {
  DECIDED_VERDICTS,
  decidedIn,
  MEASURABLE_VERDICTS,
  SATISFIED_VERDICTS,
  satisfiedIn,
} from "@/lib/counts/rates";
import type { Tally } from "@/lib/counts/tally";
import type { Verdict } from "@/lib/model/results";
import { plural } from "@/lib/util/text";
import { Drill } from "./drill";
import type { Slice } from "./slice";

/** A slice and its counts: what most figures are drawn from. */
export interface Tallied {
  slice: Slice;
  tally: Tally;
}

type Group = Verdict | "conversations" | "satisfied" | "decided" | "measurable";

function membersOf(group: Group, tally: Tally): { verdict?: Verdict[]; count: number } {
  switch (group) {
    case "conversations":
      return { count: tally.conversations };
    case "satisfied":
      return { verdict: SATISFIED_VERDICTS, count: satisfiedIn(tally) };
    case "decided":
      return { verdict: DECIDED_VERDICTS, count: decidedIn(tally) };
    case "measurable":
      return { verdict: MEASURABLE_VERDICTS, count: tally.measurable };
    default:
      return { verdict: [group], count: tally[group] };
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
  const { verdict, count } = membersOf(of, tally);
  return (
    <Drill only={{ verdict }} count={count} {...props}>
      {noun ? plural(count, noun) : children}
    </Drill>
  );
}
