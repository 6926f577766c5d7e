import type { Name, Phrase } from "@/lib/language/look-up";
import { normaliseName } from "@/lib/language/naming";
import { isAttribute, isKind, namesOtherKind } from "@/lib/language/nouns";
import { readToolName } from "@/lib/language/tool-names";
import { splitWords, stem, wordSet } from "@/lib/language/words";
import type { ReadCall } from "@/lib/model/reading";
import { isBlank } from "@/lib/responses/blanks";
import { roleOf } from "@/lib/responses/read-data";
import { byRarity, groupBy, indexBy, oncePer, placesOf } from "@/lib/util/collections";
import { type Json, type JsonObject, stringifyJson } from "@/lib/util/json";
import { isFreeText, type SentValue, sentValues } from "./arguments";
import { contradicts } from "./lists";
import { recordsIn, type ShownRecord, spellingsOf } from "./records";

/** A call's answer about a named thing. */
export interface Hit {
  call: ReadCall;
  /** The place of the call in its conversation. */
  place: number;
  /** Several when several things have the name. */
  records: JsonObject[];
  /** The name as the output has it. Null when only the arguments say whose answer this is. */
  shownAs: string | null;
  /** It is an item of a list, and so was found. Elsewhere a name may be the request, said back. */
  isListed: boolean;
}

/** The words by which a record says what sort of thing it is. */
function typeWordsOf(record: JsonObject): string[] {
  const types = Object.entries(record).filter(([key]) =>
    /^(\w*type(_?name)?|kind|object)$/i.test(key),
  );
  return types.flatMap(([, type]) =>
    typeof type === "string" ? splitWords(type.slice(0, 60)) : [],
  );
}

function isOtherKind({ fields, key }: ShownRecord, call: ReadCall, kind: string | null): boolean {
  if (kind === null) return false;
  const own = [...typeWordsOf(fields), ...splitWords(key)];
  // A record's own word outranks the tool's, and a ticket's `type` may be "request" or "feature".
  const toolWords = readToolName(call.tool).nouns;
  return namesOtherKind(own, kind) || namesOtherKind([...own, ...toolWords], kind);
}

/** A column, or the company on a contact, that has the name of the thing that was asked for. */
function isMerePart({ key, isPart, isListed }: ShownRecord, { kind }: Name): boolean {
  if (kind !== null && splitWords(key).map(stem).includes(stem(kind))) return false;
  return /^(columns|fields)$/i.test(key) || (isPart && !isListed);
}

function namesOn({ names, key, isListed }: ShownRecord): string[] {
  return !isListed && /[\d\s_./-]/.test(key) ? [...names, key] : names;
}

/** The sets of normalised values that spell the name: whole, or as `owner` and `repo` spell "acme/web". */
export function waysToSend({ spellings, text }: Name): string[][] {
  return [...spellings.map((spelling) => [spelling]), text.split("/").map(normaliseName)];
}

function sends(values: readonly SentValue[], ways: string[][]): boolean {
  return ways.some((way) => way.every((part) => values.some((sent) => sent.normalised === part)));
}

export function spells(values: readonly SentValue[], name: Name): boolean {
  return sends(values, waysToSend(name));
}

function only(fields: JsonObject, keep: (key: string, value: Json) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([key, value]) => keep(key, value)));
}

function onlyRowOf({ reading }: ReadCall): ShownRecord | undefined {
  const rows = recordsIn(reading).filter(({ isListed, isPart }) => isListed && !isPart);
  return rows.length === 1 ? rows[0] : undefined;
}

/** The values that the call sent, and those of its only row that it may have sent within another. */
function keysOf(call: ReadCall): string[] {
  const sent = sentValues(call);
  const cells = Object.values(onlyRowOf(call)?.fields ?? {})
    .filter((value) => typeof value !== "object")
    .map(String)
    .filter((cell) => sent.some(({ text }) => text.includes(cell)));
  return [...sent.map(({ normalised }) => normalised), ...cells.map(normaliseName)];
}

/** The one row that a search for the name gave, which may have the name under any key. */
function soleRow(call: ReadCall, name: Name): JsonObject | null {
  const row = onlyRowOf(call);
  if (!row || isOtherKind(row, call, name.kind)) return null;
  const sent = sentValues(call);
  const isKey = (value: Json) =>
    typeof value !== "object" &&
    normaliseName(String(value)) === name.spellings[0] &&
    sent.some(({ text }) => text.includes(String(value)));
  if (Object.values(row.fields).some(isKey)) return row.fields;
  // Without the name it may be another thing's row, and can show only what the user did not get.
  const wasByKey =
    readToolName(call.tool).verb === "search" &&
    spells(
      sent.filter((value) => !isFreeText(value)),
      name,
    );
  return wasByKey ? only(row.fields, (_, value) => isBlank(value)) : null;
}

/** The record that a call for the thing gave, by its name or by an id from an earlier answer. */
function pickedRecord(
  call: ReadCall,
  name: Name,
  isItsId: (text: string) => boolean,
): JsonObject | null {
  const picks = sentValues(call).filter((value) => !isFreeText(value));
  const [own, ...inner] = recordsIn(call.reading);
  if (!own || !(spells(picks, name) || picks.some((pick) => isItsId(pick.text)))) return null;

  const { data } = call.reading;
  if (Array.isArray(data))
    return readToolName(call.tool).verb === "describe" ? { columns: data } : null;
  // PAY-12 came back, and PAY-13 was asked for.
  const shapeOf = (text: string) => text.replace(/\d/g, "0");
  const isAnother =
    contradicts(own.fields, picks) ||
    "name" in own.fields ||
    own.names.some((shown) => shapeOf(shown) === shapeOf(name.text));
  if (isAnother || own.key !== "" || (data === null && inner.length > 0)) return null;
  // Beside a list, `total` counts the rows and is no price.
  const hasList = inner.some(({ isListed }) => isListed);
  return only(own.fields, (key) => !hasList || roleOf(key) !== "count");
}

/**
 * Indexes the calls, so that each of a conversation's names costs only the calls that bear on it.
 * `hasParent` says that the ask names something else too, which may hold this thing.
 */
export function hitFinder(calls: readonly ReadCall[]): (name: Name, hasParent: boolean) => Hit[] {
  const shown = calls.flatMap(({ reading }, place) =>
    recordsIn(reading).map((record) => ({ place, record })),
  );
  const byName = indexBy(shown, ({ record }) => namesOn(record).flatMap(spellingsOf));
  const byKey = indexBy(calls, keysOf);
  const bySentText = indexBy(calls, (call) => sentValues(call).map(({ text }) => text));

  return (name, hasParent) => {
    const named = groupBy(
      placesOf(byName, name.spellings).flatMap((at) => shown[at] ?? []),
      ({ place }) => place,
    );
    /** Where each id of the thing was first shown. */
    const ids = new Map<string, number>();
    const isKnownAt = (place: number, id: string) => (ids.get(id) ?? place) < place;
    const isSpelt = (text: string) => spellingsOf(text).some((one) => name.spellings.includes(one));

    function hitAt(place: number, call: ReadCall): Hit | null {
      const matches = (named.get(place) ?? [])
        .map(({ record }) => record)
        .filter(
          (each) => !isOtherKind(each, call, name.kind) && (hasParent || !isMerePart(each, name)),
        );
      const [first] = matches;
      if (first) {
        const records = matches.map(({ fields }) => fields);
        const shownAs = namesOn(first).find(isSpelt) ?? null;
        return { call, place, records, shownAs, isListed: first.isListed };
      }
      // A record that does not name the thing shows nothing by itself, only the fields that an ask names.
      const record = soleRow(call, name) ?? pickedRecord(call, name, (id) => isKnownAt(place, id));
      return record && { call, place, records: [record], shownAs: null, isListed: false };
    }

    const hits = new Map<number, Hit>();
    const queue = [...named.keys(), ...placesOf(byKey, lastPartsOf(waysToSend(name)))];
    for (const place of queue) {
      const call = calls[place];
      const hit = call && !hits.has(place) && hitAt(place, call);
      if (!hit) continue;
      hits.set(place, hit);
      const id = String(hit.records[0]?.id);
      if (hit.records.length > 1 || isKnownAt(place, id)) continue;
      ids.set(id, place);
      queue.push(...(bySentText.get(id) ?? []));
    }
    return [...hits.values()].sort((a, b) => a.place - b.place);
  };
}

const lastPartsOf = (ways: string[][]) => ways.flatMap((way) => way.slice(-1));

const RECORD_REACH = 20_000;

const wordsOfTool = ({ server, tool }: ReadCall) => splitWords(`${server ?? ""} ${tool}`);
const wordsOfRecord = (record: JsonObject) =>
  splitWords(stringifyJson(Object.values(record)).slice(0, RECORD_REACH));

/** Fewer hits than this are quicker to read than to index. */
const WORTH_AN_INDEX = 10;
const indexOf = oncePer((hits: Hit[]) =>
  indexBy(hits, ({ call, records }) => [
    ...sentValues(call).map(({ normalised }) => normalised),
    ...wordsOfTool(call),
    ...records.flatMap(wordsOfRecord),
  ]),
);

/** The hits that bear the words out in their tool or their records, or sent them in one of the `ways`. */
export function narrow(hits: Hit[], words: string[], ways: string[][]): Hit[] {
  const index = hits.length >= WORTH_AN_INDEX && words.length > 0 ? indexOf(hits) : null;
  const keys = index && [...byRarity(index, words).slice(0, 1), ...lastPartsOf(ways)];
  const candidates = keys ? placesOf(index, keys).flatMap((at) => hits[at] ?? []) : hits;
  const hasWords = (among: string[]) => ` ${among.join(" ")} `.includes(` ${words.join(" ")} `);
  return candidates.flatMap((hit) => {
    if (sends(sentValues(hit.call), ways) || hasWords(wordsOfTool(hit.call))) return [hit];
    const records = hit.records.filter((record) => hasWords(wordsOfRecord(record)));
    return records.length > 0 ? [{ ...hit, records }] : [];
  });
}

const PLACES = wordSet(
  "catalog catalogue system crm workspace calendar drive schema environment data file",
);

/** The hits that fit a phrase which says where the thing is, or what sort of thing. */
export function narrowByPhrase(hits: Hit[], phrase: Phrase): Hit[] {
  if (phrase.mayBeScope) {
    const words = phrase.words.filter((word) => !PLACES.has(word) && !isKind(word));
    if (words.some(isAttribute)) return [];
    return words.length === 0 ? hits : narrow(hits, words, [[words.join(" ")]]);
  }
  if (!phrase.touchesName) return [];
  return hits.filter(({ records }) =>
    records.every((record) => phrase.words.every((word) => typeWordsOf(record).includes(word))),
  );
}
