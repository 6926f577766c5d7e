import { namesOtherKind } from "@/lib/language/kinds";
import type { Name } from "@/lib/language/look-up";
import { normaliseName } from "@/lib/language/naming";
import { readToolName } from "@/lib/language/tool-names";
import { splitWords, stem } from "@/lib/language/words";
import type { ReadCall } from "@/lib/model/reading";
import { isBlank } from "@/lib/responses/blanks";
import { roleOf } from "@/lib/responses/read-data";
import type { Json, JsonObject } from "@/lib/util/json";
import { isFreeText, type SentValue, sentValues } from "./arguments";
import { contradicts } from "./lists";
import { recordsIn, type ShownRecord, spellingsOf } from "./records";

/** A call's answer about a named thing. */
export interface Sighting {
  call: ReadCall;
  /** Several when several things have the name. */
  records: JsonObject[];
  /** The name as the output has it. Null when only the arguments say whose answer this is. */
  shownAs: string | null;
  /** It is an item of a list, and so was found. Elsewhere a name may be the request, said back. */
  isListed: boolean;
}

/** The words by which a record says what sort of thing it is. */
export function typeWordsOf(record: JsonObject): string[] {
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

function shownName(record: ShownRecord, name: Name): string | undefined {
  const isKeyedByName = !record.isListed && /[\d\s_./-]/.test(record.key);
  return [...record.names, ...(isKeyedByName ? [record.key] : [])].find((shown) =>
    spellingsOf(shown).some((spelling) => name.spellings.includes(spelling)),
  );
}

function namedIn(call: ReadCall, name: Name, hasParent: boolean): Sighting | null {
  const matches = recordsIn(call.reading).flatMap((record) => {
    const shownAs = shownName(record, name);
    if (shownAs === undefined || isOtherKind(record, call, name.kind)) return [];
    return !hasParent && isMerePart(record, name) ? [] : [{ shownAs, ...record }];
  });
  const [first] = matches;
  if (!first) return null;
  const { shownAs, isListed } = first;
  return { call, records: matches.map((match) => match.fields), shownAs, isListed };
}

/** Whether the values spell the name, whole or as `owner` and `repo` spell "acme/web". */
export function spells(values: readonly SentValue[], name: Name): boolean {
  const has = (spelling: string) => values.some((value) => value.normalised === spelling);
  return name.spellings.some(has) || name.text.split("/").map(normaliseName).every(has);
}

function only(fields: JsonObject, keep: (key: string, value: Json) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([key, value]) => keep(key, value)));
}

/** The one row that a search for the name gave, which may have the name under any key. */
function soleRow(call: ReadCall, name: Name): JsonObject | null {
  const [row, ...others] = recordsIn(call.reading).filter(
    ({ isListed, isPart }) => isListed && !isPart,
  );
  if (!row || others.length > 0 || isOtherKind(row, call, name.kind)) return null;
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
function pickedRecord(call: ReadCall, name: Name, earlier: Sighting[]): JsonObject | null {
  const picks = sentValues(call).filter((value) => !isFreeText(value));
  const ids = earlier.flatMap(({ records }) =>
    records.length === 1 ? String(records[0]?.id) : [],
  );
  const [own, ...inner] = recordsIn(call.reading);
  if (!own || !(spells(picks, name) || picks.some((pick) => ids.includes(pick.text)))) return null;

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
  return only(
    own.fields,
    (key) => !inner.some(({ isListed }) => isListed) || roleOf(key) !== "count",
  );
}

/** `hasParent` says that the ask names something else too, which may hold this thing. */
export function sightingsOf(
  name: Name,
  calls: readonly ReadCall[],
  hasParent: boolean,
): Sighting[] {
  const sightings: Sighting[] = [];
  for (const call of calls) {
    const named = namedIn(call, name, hasParent);
    // A record that does not name the thing shows nothing by itself, only the fields that an ask names.
    const record = named ? null : (soleRow(call, name) ?? pickedRecord(call, name, sightings));
    if (named) sightings.push(named);
    else if (record) sightings.push({ call, records: [record], shownAs: null, isListed: false });
  }
  return sightings;
}
