import { asksOf, type Call } from "@/lib/model/call";
import type { Evidence } from "@/lib/model/grade";
import { askAnchor, callAnchor } from "./anchors";
import { partCited } from "./call-body";

export interface Citation extends Evidence {
  /** Null when the call is in another conversation, as a witness is. */
  place: { anchor: string; label: string } | null;
}

/** Says where in the story each piece of evidence is. */
export function cite(calls: readonly Call[], evidence: readonly Evidence[]): Citation[] {
  const callsById = new Map(calls.map((call, index) => [call.id, { call, number: index + 1 }]));
  const askNumbers = new Map<string | null, number>(
    asksOf(calls).map((ask, index) => [ask, index + 1]),
  );

  function placeOf(item: Evidence): Citation["place"] {
    const cited = callsById.get(item.callId);
    if (!cited) return null;
    const { call, number } = cited;
    const part = partCited(call, item);
    if (part !== "ask")
      return { anchor: callAnchor(number, part), label: `Call ${number}, ${part}` };
    const ask = askNumbers.get(call.ask);
    if (!ask) return { anchor: callAnchor(number), label: `Call ${number}` };
    return { anchor: askAnchor(ask), label: `Ask ${ask}` };
  }

  return evidence.map((item) => ({ ...item, place: placeOf(item) }));
}
