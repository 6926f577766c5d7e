import { EMPTY_TALLY, type Tally } from "@/lib/counts/tally";
import { STAGES } from "@/lib/model/results";
import { sum } from "@/lib/util/collections";

/** A tally from its parts: the failures are given by stage, and the totals follow. */
export function aTally(
  parts: Partial<Omit<Tally, "conversations" | "measurable" | "fail">> = {},
): Tally {
  const tally = { ...EMPTY_TALLY, ...parts };
  const fail = sum(STAGES.map((stage) => tally[stage]));
  const measurable = tally.pass + tally.partial + fail + tally.undecided;
  return {
    ...tally,
    fail,
    measurable,
    conversations: measurable + tally.pending + tally.unmeasurable,
  };
}
