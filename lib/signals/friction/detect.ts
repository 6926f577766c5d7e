import { fanOuts, oversizedOutputs, unusedOutputs } from "./bulk";
import { repeatedAsks } from "./repeated-asks";
import { pagination, repeatedCalls, tighteningFilters } from "./repeats";
import type { Request } from "./request";
import type { Detector, Signal } from "./signal";
import { detours, secondTries } from "./wrong-turns";

const DETECTORS: Detector[] = [
  tighteningFilters,
  pagination,
  repeatedCalls,
  secondTries,
  detours,
  repeatedAsks,
  oversizedOutputs,
  fanOuts,
  unusedOutputs,
];

/** The friction and the habits in one conversation. */
export function detectSignals(calls: readonly Request[]): Signal[] {
  return DETECTORS.flatMap((detect) => detect(calls));
}
