import { namesOtherKind } from "@/lib/language/nouns";
import { stem } from "@/lib/language/words";
import type { Ruling, Witness } from "@/lib/model/grade";
import { groupBy } from "@/lib/util/collections";
import { type Miss, missesIn, subjectsOfTool } from "./names";
import { decide, inArguments, inOutput, quoted, type RuleInput } from "./ruling";

/** A search of dashboards is right to miss a table that another tool showed. */
function shouldHaveFound({ call, name }: Miss, witness: Witness): boolean {
  const [searched, shown] = [subjectsOfTool(call.tool), subjectsOfTool(witness.tool)];
  const { kind } = name;
  if (kind !== null && (namesOtherKind(searched, kind) || namesOtherKind(shown, kind)))
    return false;
  if (searched.length === 0) return true;
  const known = [...shown, kind ?? ""].map(stem);
  return searched.every((noun) => known.includes(stem(noun)));
}

/** A named thing came back empty, unfiltered, yet the same customer was shown it. */
export function seenElsewhere({ calls, witnesses }: RuleInput): Ruling | null {
  if (witnesses.length === 0) return null;
  const byName = groupBy(witnesses, ({ name }) => name);
  for (const miss of missesIn(calls)) {
    const witness = byName.get(miss.sent.normalised)?.find((each) => shouldHaveFound(miss, each));
    if (!witness) continue;
    const { call, name, sent } = miss;
    return decide(
      "tool_fault",
      "seen_elsewhere",
      `${call.tool} found nothing for ${quoted(name.text)}, yet ${witness.tool} showed it to the same customer within a week.`,
      [
        inArguments(call, "Looked for by name, with no filter.", sent.text),
        inOutput(call, "Nothing came back."),
        {
          callId: witness.callId,
          part: "response",
          quote: null,
          note: "Another conversation was shown it here.",
        },
      ],
    );
  }
  return null;
}
