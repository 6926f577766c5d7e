import { MAX_NAME_LENGTH, normaliseName } from "@/lib/language/naming";
import { isKind } from "@/lib/language/nouns";
import type { Reading } from "@/lib/model/reading";
import { recordsInText } from "@/lib/responses/text-records";
import { oncePer } from "@/lib/util/collections";
import { isJsonObject, type Json, type JsonObject } from "@/lib/util/json";
import { remembering } from "@/lib/util/text";

/** One thing that an output shows. */
export interface ShownRecord {
  /** What it is called, verbatim: its name, title, id. */
  names: string[];
  /** The key under which it stands, which in a map is its name. */
  key: string;
  fields: JsonObject;
  isListed: boolean;
  /** It stands inside an item of a list, as an issue's milestone does. */
  isPart: boolean;
}

const OWN_NAME =
  /^((display|full|qualified|file|base|user|tag|short)[ _-]?name|name|title|subject|summary|id|key|uuid|guid|urn|slug|number|identifier|code|sku|symbol|ticker|email|login|handle|path|url|fqn|term)$/i;
const PREFIXED_NAME = /^.+?(?:[ _-]|(?=[A-Z]))([nN]ame|[iI]d|ID|[nN]umber|[kK]ey)$/;

/** What stands under these keys repeats the request or guesses at it, and was not found. */
const NOT_FINDINGS =
  /^(q|query|search_?(terms?|query|params)|terms|keywords|filters?|applied\w*|param(eter)?s|arg(ument)?s|input|request(ed)?|suggest\w*|did_?you_?mean|not_?found|missing\w*|unmatched|unknown|unresolved|invalid|failed|skipped|errors?|warnings?|tags|labels|aliases|_?meta|recent_?searches|search_?history)$/i;
const RESULT_LISTS = ["results", "matches", "hits", "suggestions"];

const MAX_VISITS = 3000;

/** A key that names its record outright, as `title` does, or by its ending, as `order_id` does. */
const asNamingKey = remembering((key) => {
  if (OWN_NAME.test(key)) return { key, role: key.toLowerCase(), isOutright: true };
  const role = PREFIXED_NAME.exec(key)?.[1]?.toLowerCase();
  return role === undefined ? null : { key, role, isOutright: false };
});

const isName = (text: string) => text !== "" && text.length <= MAX_NAME_LENGTH;

function namesOf(fields: JsonObject): string[] {
  // Beside a list of results, a name is the one that was searched for.
  if (RESULT_LISTS.some((key) => Array.isArray(fields[key]))) return [];

  const names: string[] = [];
  const keys = Object.keys(fields)
    .map(asNamingKey)
    .filter((key) => key !== null);
  const roles = keys.filter(({ isOutright }) => isOutright).map(({ role }) => role);
  for (const { key, role, isOutright } of keys) {
    const value = fields[key];
    if (typeof value === "object" || typeof value === "boolean") continue;
    // An order's first `…_id` is its own. A later one, such as `customer_id`, is another thing's.
    if (!isOutright && roles.includes(role)) continue;
    roles.push(role);
    names.push(String(value));
  }
  const first = fields.first_name ?? fields.firstName ?? fields.FirstName;
  const last = fields.last_name ?? fields.lastName ?? fields.LastName;
  if (typeof first === "string" && typeof last === "string") names.push(`${first} ${last}`);
  return names.filter(isName);
}

/** Wrappers in which some APIs keep a record's own fields. */
const FIELD_HOLDERS = ["fields", "properties", "attributes", "_source"];

function withHeldFields(fields: JsonObject): JsonObject {
  const held = FIELD_HOLDERS.map((key) => fields[key]).filter(isJsonObject);
  return held.length === 0 ? fields : Object.assign({}, ...held, fields);
}

/** Whether the object says of itself that the thing was not found, or is no more. */
function isAbsent(fields: JsonObject): boolean {
  const { found, exists, success, match, error, errors, message, status, state } = fields;
  const isGone = fields.deleted || fields.is_deleted || fields.deleted_at || fields.trashed;
  const hasGoneStatus = [status, state].some((word) => word === "deleted" || word === "DELETED");
  const hasFailed =
    error || (Array.isArray(errors) && errors.length > 0) || (status === "error" && message);
  const isDenied = [found, exists, success, match].includes(false);
  return isDenied || hasGoneStatus || Boolean(hasFailed || isGone);
}

const MAX_ROWS = 200;

/** A query's result, given as a header and rows of cells, with each row made an object. */
function withNamedCells(fields: JsonObject): JsonObject {
  const { columns, rows } = fields;
  if (!Array.isArray(columns) || !Array.isArray(rows) || !rows.every(Array.isArray)) return fields;
  const keys = columns.map((column) => stringOf(isJsonObject(column) ? column.name : column));
  const named = rows
    .slice(0, MAX_ROWS)
    .map((row) => Object.fromEntries(keys.map((key, index) => [key, row[index] ?? null])));
  return { ...fields, rows: named };
}

function stringOf(value: Json | undefined): string {
  return typeof value === "string" ? value : "";
}

/** Breadth first, so that the limit drops the details of a huge output before its rows. */
function* recordsInData(data: Json): Generator<ShownRecord> {
  const queue = [{ value: data, key: "", isListed: false, isPart: false }];
  for (const { value, key, isListed, isPart } of queue) {
    if (typeof value === "string" && isListed) {
      yield { names: isName(value) ? [value] : [], key, fields: { name: value }, isListed, isPart };
    } else if (Array.isArray(value)) {
      const items = value.slice(0, Math.max(0, MAX_VISITS - queue.length));
      for (const item of items) queue.push({ value: item, key, isListed: true, isPart });
    } else if (isJsonObject(value) && !isAbsent(value)) {
      const fields = withHeldFields(value);
      const names = namesOf(fields);
      yield { names, key, fields, isListed, isPart };
      const holdsParts = isPart || (isListed && names.length > 0);
      const holder = withNamedCells(value);
      for (const inner of Object.keys(holder)) {
        const item = holder[inner];
        if (typeof item !== "object" || item === null || NOT_FINDINGS.test(inner)) continue;
        if (queue.length >= MAX_VISITS) break;
        queue.push({ value: item, key: inner, isListed: false, isPart: holdsParts });
      }
    }
  }
}

/** The things that a clean answer shows, outermost first. Any other output shows none. */
export function readRecords({ gave, data, text }: Reading): Iterable<ShownRecord> {
  if (gave !== "data") return [];
  return data === null ? recordsInWords(text) : recordsInData(data);
}

function* recordsInWords(text: string): Generator<ShownRecord> {
  const records = recordsInText(text);
  const isListed = records.length > 1 || /^\s*([-*•|]|\d+\.) /m.test(text.slice(0, 1000));
  for (const fields of records) {
    // Text often names its record by its kind: "Invoice: INV-9".
    const [label = ""] = Object.keys(fields);
    const names = namesOf(
      isKind(label.toLowerCase()) ? { id: fields[label] ?? null, ...fields } : fields,
    );
    yield { names, key: "", fields, isListed, isPart: false };
  }
}

/** All of `readRecords`, which one rule after another asks for. */
export const recordsIn = oncePer((reading: Reading) => [...readRecords(reading)]);

/** A name, normalised, and its last part where it is a path or is qualified by a schema. */
export function spellingsOf(name: string): string[] {
  const isPath = name.includes("/") && !name.includes(" ");
  const lastPart = isPath
    ? name.slice(name.lastIndexOf("/") + 1)
    : name.includes(".") && /^[\w.]+\.([a-z_]\w{4,})$/i.exec(name)?.[1];
  const whole = normaliseName(name);
  if (lastPart) return [whole, normaliseName(lastPart)].filter(Boolean);
  return whole ? [whole] : [];
}
