import { namesOtherKind } from "@/lib/grading/language/kinds";
import type { Name } from "@/lib/grading/language/look-up";
import { normaliseName } from "@/lib/grading/language/naming";
import { readToolName } from "@/lib/grading/language/tool-names";
import { splitWords } from "@/lib/grading/language/words";
import { isJsonObject, type JsonObject } from "@/lib/model/json";
import type { ReadCall } from "@/lib/model/reading";
import { isFreeText, type SentValue, sentValues } from "./arguments";
import { hasSiblingName, isMerePart, isReceipt } from "./look-alikes";
import { recordsIn, type ShownRecord, spellingsOf } from "./records";
import { soundsDoubtful } from "./text-records";

/** A call's answer about a named thing. */
export interface Sighting {
  call: ReadCall;
  /** Several when several things have the name. */
  records: JsonObject[];
  /** The name as the output has it. Null when only the arguments say whose answer this is. */
  shownAs: string | null;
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

function shownName(record: ShownRecord, name: Name): string | undefined {
  const names =
    record.isListed || !/[\d\s_./-]/.test(record.key)
      ? record.names
      : [...record.names, record.key];
  return names.find((shown) =>
    spellingsOf(shown).some((spelling) => name.spellings.includes(spelling)),
  );
}

function namedIn(call: ReadCall, name: Name, hasParent: boolean): Sighting | null {
  const matches = recordsIn(call.reading).flatMap((record) => {
    const shownAs = shownName(record, name);
    if (shownAs === undefined || isReceipt(record, call)) return [];
    if (isMerePart(record, name, hasParent) || isOtherKind(record, call, name.kind)) return [];
    return [{ shownAs, fields: record.fields }];
  });
  const [first] = matches;
  return first
    ? { call, records: matches.map((match) => match.fields), shownAs: first.shownAs }
    : null;
}

/** Whether the values spell the name, whole or as `owner` and `repo` spell "acme/web". */
export function spells(values: readonly SentValue[], name: Name): boolean {
  const has = (spelling: string) => values.some((value) => value.normalised === spelling);
  return name.spellings.some(has) || name.text.split("/").map(normaliseName).every(has);
}

/** The answer to a call that picked the thing by name or id, unless it is about another thing. */
function addressedTo(call: ReadCall, name: Name, earlier: Sighting[]): Sighting | null {
  const { kind, data, text } = call.reading;
  if (kind !== "answer") return null;
  const picks = sentValues(call).filter((value) => !isFreeText(value));
  const ids = earlier.flatMap(({ records }) =>
    records.length === 1 ? records.map(({ id }) => String(id)) : [],
  );
  if (!spells(picks, name) && !picks.some((pick) => ids.includes(pick.text))) return null;

  const records = recordsIn(call.reading);
  if (data === null) {
    if (isContentOfFile(call, name)) return { call, records: [{ content: text }], shownAs: null };
    const isAboutIt = text.slice(0, 300).toLowerCase().includes(name.text.toLowerCase());
    if (!isAboutIt || soundsDoubtful(text.slice(0, 300))) return null;
    return { call, records: [{ ...records[0]?.fields, text }], shownAs: name.text };
  }
  if (!isJsonObject(data)) {
    const key = readToolName(call.tool).verb === "describe" ? "columns" : "items";
    return { call, records: [{ [key]: data }], shownAs: null };
  }

  const isPicked = (shown: unknown) =>
    picks.some((pick) => normaliseName(String(shown)).startsWith(pick.normalised));
  const labels = [...picks.map((pick) => data[pick.key]), data.name, data.location, data.city];
  const isAnother = labels.some(
    (label) => /^(string|number)$/.test(typeof label) && !isPicked(label),
  );
  const [own] = records;
  if (isAnother || own?.key !== "" || isReceipt(own, call) || hasSiblingName(own, name))
    return null;
  return { call, records: [data], shownAs: null };
}

/** `get_order` answers with the order, named or not. `get_order_history` answers with something else. */
export function showsTheThing({ call, records, shownAs }: Sighting, { kind }: Name): boolean {
  if (shownAs !== null || records.some(({ content }) => content)) return true;
  const { verb, nouns } = readToolName(call.tool);
  const subject = nouns.filter((noun) => !/^(details?|info|id)$/.test(noun)).at(-1);
  return kind !== null && subject === kind && /^(get|describe|fetch|read)$/.test(verb ?? "");
}

const FILE_NAME = /^(?!\w+:\/\/)\S+\.\w{1,5}$/;

/** A file does not say its own name. One line may be a notice about it, so it takes more. */
function isContentOfFile({ tool, reading }: ReadCall, name: Name): boolean {
  const { verb, nouns } = readToolName(tool);
  const readsFiles = verb === "read" || nouns.some((noun) => /^contents?$/.test(noun));
  const [opening = "", ...more] = reading.text.slice(0, 1000).trim().split("\n");
  const isWhole = reading.cutMark === null && more.length > 0;
  return readsFiles && FILE_NAME.test(name.text) && isWhole && !soundsDoubtful(opening);
}

/** `hasParent` says that the ask names something else too, which may hold this thing. */
export function sightingsOf(
  name: Name,
  calls: readonly ReadCall[],
  hasParent: boolean,
): Sighting[] {
  const sightings: Sighting[] = [];
  for (const call of calls) {
    const sighting = namedIn(call, name, hasParent) ?? addressedTo(call, name, sightings);
    if (sighting) sightings.push(sighting);
  }
  return sightings;
}
