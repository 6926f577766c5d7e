import { asksLineage } from "@/lib/language/asks";
import type { LookUp, Name } from "@/lib/language/look-up";
import { isAttribute, isKind } from "@/lib/language/nouns";
import { readToolName } from "@/lib/language/tool-names";
import { isWrite } from "@/lib/language/verbs";
import { stem, wordSet } from "@/lib/language/words";
import { cameUpShort, foundNothing, type ReadCall } from "@/lib/model/reading";
import { distinct, groupBy, oncePer } from "@/lib/util/collections";
import { isJsonObject } from "@/lib/util/json";
import { asksLaterPage, isWildcard, pageSizeOf, type SentValue, sentValues } from "./arguments";
import { lookUpsIn } from "./findings";
import { readRecords, spellingsOf } from "./records";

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
  for (const record of readRecords(call.reading)) {
    // That some table has a column `orders` does not show that a search should find one.
    if (/^(columns|fields)$/i.test(record.key)) continue;
    for (const shown of record.names) {
      for (const name of spellingsOf(shown)) if (isDistinctive(name)) names.add(name);
    }
    if (names.size >= MAX_NAMES_SHOWN) break;
  }
  return [...names].slice(0, MAX_NAMES_SHOWN);
}

const ANY_THING = wordSet(`
  asset assets entity entities object objects record records item items catalog catalogue all name
  id key details info semantic keyword fuzzy global
`);

/** The nouns of a tool's name that narrow what it looks through. */
export function subjectsOfTool(tool: string): string[] {
  return readToolName(tool).nouns.filter((noun) => !ANY_THING.has(noun));
}

/** A call that looked for a named thing by its name alone, and came back with nothing. */
export interface Miss {
  call: ReadCall;
  name: Name;
  sent: SentValue;
}

/**
 * One for each tool, name and kind of thing. Empty unless nothing else came
 * back: an agent that got some answer may have got the thing.
 */
export function missesIn(calls: readonly ReadCall[]): Miss[] {
  if (!calls.some(foundNothing) || !calls.every(cameUpShort)) return [];

  const asked = (lookUpsIn(calls) ?? []).flatMap((lookUp, place) => {
    if (wantsOtherThings(lookUp)) return [];
    const wanted = lookUp.phrases.flatMap(({ words }) => words.map(stem));
    const spelt = lookUp.names.flatMap((name) =>
      name.spellings.map((spelling) => ({ spelling, name, wanted, place })),
    );
    return [...groupBy(spelt, ({ spelling }) => spelling).values()].map(([first]) => first);
  });
  const bySpelling = groupBy(asked, ({ spelling }) => spelling);
  const byKind = oncePer((alike: typeof asked) => [
    ...groupBy(alike, ({ name }) => name.kind).values(),
  ]);

  const tried = new Set<string>();
  return calls.flatMap((call) => {
    const sent = foundNothing(call) ? soleName(call) : null;
    const searched = subjectsOfTool(call.tool);
    if (!sent || searched.some(isAttribute)) return [];
    const attempt = JSON.stringify([call.tool, sent.normalised]);
    if (tried.has(attempt)) return [];
    tried.add(attempt);
    // With no lineage or no comments, a thing that exists rightly comes back empty.
    const wantsTheThing = ({ wanted }: { wanted: string[] }) =>
      !searched.some((noun) => wanted.includes(stem(noun)));
    return byKind(bySpelling.get(sent.normalised) ?? [])
      .flatMap((ofKind) => ofKind.find(wantsTheThing) ?? [])
      .sort((a, b) => a.place - b.place)
      .map(({ name }) => ({ call, name, sent }));
  });
}

/** The name that a call read by, unless a filter, a page or a mix-up could explain a miss. */
function soleName(call: ReadCall): SentValue | null {
  const [sent, ...filters] = sentValues(call).filter((value) => !isWildcard(value));
  if (!sent || filters.length > 0 || call.filters !== null) return null;
  if (asksLaterPage(call) || pageSizeOf(call) === 0) return null;
  if (isWrite(readToolName(call.tool).action) || !isDistinctive(sent.normalised)) return null;

  const isNameAsId = /(^|_|uu|gu)id$|urn$/i.test(sent.key) && !/\d/.test(sent.text);
  // `{name: "orders", owners: []}` found the thing, and has nothing to say of it.
  const { data } = call.reading;
  const isBareRecord = isJsonObject(data) && data.name === sent.text && !("results" in data);
  return isNameAsId || (isBareRecord && call.reading.cause === null) ? null : sent;
}

/** To learn which dashboards depend on a table, an agent first has to find the table. */
function wantsOtherThings({ ask, phrases }: LookUp): boolean {
  const isOtherThing = (word: string) =>
    !isAttribute(word) && (isKind(word) || isKind(word.replace(/s$/, "")));
  return phrases.some(({ words }) => words.some(isOtherThing)) && !asksLineage(ask);
}

/** The normalised names that came back empty, for which a witness would change the grade. */
export function namesSought(calls: readonly ReadCall[]): string[] {
  return distinct(missesIn(calls).map(({ sent }) => sent.normalised));
}
