import { asksOf, type Call } from "@/lib/model/call";
import type { Evidence } from "@/lib/model/grade";
import { askAnchor, callAnchor } from "./anchors";
import { partCited } from "./call-body";

export interface Citation extends Evidence {
  /** Null when the call is in another conversation, as a witness is. */
  place: { anchor: string; label: string } | null;
}

function placeOf(calls: readonly Call[], evidence: Evidence): Citation["place"] {
  const index = calls.findIndex(({ id }) => id === evidence.callId);
  const call = calls[index];
  if (!call) return null;

  const part = partCited(call, evidence);
  if (part !== "ask") {
    return { anchor: callAnchor(index + 1, part), label: `Call ${index + 1}, ${part}` };
  }
  if (call.ask === null) return { anchor: callAnchor(index + 1), label: `Call ${index + 1}` };
  const number = asksOf(calls).indexOf(call.ask) + 1;
  return { anchor: askAnchor(number), label: `Ask ${number}` };
}

/** Says where in the story each piece of evidence is. */
export function cite(calls: readonly Call[], evidence: readonly Evidence[]): Citation[] {
  return evidence.map((item) => ({ ...item, place: placeOf(calls, item) }));
}
