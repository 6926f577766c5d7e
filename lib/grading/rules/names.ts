import { isAttribute } from "@/lib/grading/language/attributes";
import { isKind } from "@/lib/grading/language/kinds";
import type { Name } from "@/lib/grading/language/look-up";
import { readToolName } from "@/lib/grading/language/tool-names";
import { isWrite } from "@/lib/grading/language/verbs";
import { stem, wordSet } from "@/lib/grading/language/words";
import { distinct } from "@/lib/model/collections";
import type { ReadCall } from "@/lib/model/reading";
import { type SentValue, sentValues } from "./arguments";
import { lookUpsIn } from "./findings";
import { recordsIn, spellingsOf } from "./records";

const MAX_NAMES_SHOWN = 100;

/** Many things are number 7, so having seen one says nothing of another. */
function isDistinctive(name: string): boolean {
  return name.length >= 3 && !/^\d{1,3}$/.test(name);
}

/** The normalised names of the things that a call showed to exist. */
export function namesShown(call: ReadCall): string[] {
  // A write may be what made the thing, or what removed it.
  if (isWrite(readToolName(call.tool).action)) return [];
  const names = new Set<string>();
  for (const record of recordsIn(call.reading)) {
    for (const name of record.names.flatMap(spellingsOf).filter(isDistinctive)) names.add(name);
    if (names.size >= MAX_NAMES_SHOWN) break;
  }
  return [...names].slice(0, MAX_NAMES_SHOWN);
}

/** A call that looked for a named thing by its name alone, and came back with nothing. */
export interface Miss {
  call: ReadCall;
  name: Name;
  sent: SentValue;
}

const ANY_THING = wordSet(
  "asset assets entity entities object objects record records item items catalog all name id key details info",
);

/** The nouns of a tool's name that narrow what it looks through. */
export function subjectsOfTool(tool: string): string[] {
  return readToolName(tool).nouns.filter((noun) => !ANY_THING.has(noun));
}

/** Empty unless nothing else came back: an agent that got some answer may have got the thing. */
export function missesIn(calls: readonly ReadCall[]): Miss[] {
  const kinds = new Set(calls.map(({ reading }) => reading.kind));
  if (!kinds.has("empty") || kinds.has("answer") || kinds.has("lost") || kinds.has("unseen"))
    return [];

  // With no lineage or no comments, a thing that exists rightly comes back empty.
  const lookUps = (lookUpsIn(calls) ?? []).filter(({ names }) => names.length === 1);
  return calls.flatMap((call) => {
    const [sent, ...filters] = sentValues(call);
    const isFiltered = filters.length > 0 || call.filters !== null;
    if (call.reading.kind !== "empty" || !sent || isFiltered) return [];
    if (isWrite(readToolName(call.tool).action)) return [];

    const nouns = subjectsOfTool(call.tool);
    return lookUps.flatMap(({ names: [name], phrases }) => {
      if (!name?.spellings.includes(sent.normalised) || !isDistinctive(sent.normalised)) return [];
      const asked = phrases.flatMap(({ words }) => words);
      const seeksSomethingElse =
        asked.some(
          (word) => !isAttribute(word) && (isKind(word) || isKind(word.replace(/s$/, ""))),
        ) || nouns.some((noun) => isAttribute(noun) || asked.map(stem).includes(stem(noun)));
      return seeksSomethingElse ? [] : [{ call, name, sent }];
    });
  });
}

/** The normalised names that came back empty, for which a witness would change the grade. */
export function namesSought(calls: readonly ReadCall[]): string[] {
  return distinct(missesIn(calls).map(({ sent }) => sent.normalised));
}
