import { distinct } from "@/lib/util/collections";
import { UserError } from "@/lib/util/errors";
import { remembering, truncate } from "@/lib/util/text";
import { endOf, type Finding, matchAt } from "./marks";
import { blockAt, bracketedAt, quotedAt, upTo } from "./written-values";

const MAX_FIELDS = 100;
const MAX_LENGTH = 200;
const MAX_KEYS = 10;

const PARTS = ["arguments", "response", "error", "metadata"] as const;
export type Part = (typeof PARTS)[number];

/** A field that is never stored. */
export interface Field {
  /** As the admin wrote it. */
  written: string;
  /** Null for any part of a call. */
  part: Part | null;
  /** The keys that lead to it, at any depth. `*` is any one key. */
  keys: string[];
}

/** The keys in a name, such that `date_of_birth`, `dateOfBirth` and "Date of birth" are one. */
export const keysIn = remembering((name) =>
  name
    .split(".")
    .map((key) => (key === "*" ? key : key.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]/gu, ""))),
);

/** Throws a UserError for what is no key or path. */
export function readField(written: string): Field {
  const keys = keysIn(written.replace(/^\$\.+|\[(?:\d*|\*)\]/g, ""));
  if (keys.includes("") || keys.at(-1) === "*" || /\*[^.\]]|[^.[]\*/.test(written)) {
    const message = `"${written}" is no key or path. Write one such as salary or employee.salary.`;
    throw new UserError("invalid_input", message);
  }
  if (keys.length > MAX_KEYS || written.length > MAX_LENGTH) {
    const limit = `${MAX_KEYS} keys and ${MAX_LENGTH} characters`;
    throw new UserError("invalid_input", `"${truncate(written, 40)}" has more than ${limit}.`);
  }
  const part = keys.length > 1 ? PARTS.find((each) => each === keys[0]) : undefined;
  return { written, part: part ?? null, keys: part ? keys.slice(1) : keys };
}

/** The list as it is saved. Throws a UserError that names what is wrong with it. */
export function checkFields(given: readonly string[]): string[] {
  const list = distinct(given.map((written) => written.trim()).filter(Boolean));
  if (list.length > MAX_FIELDS)
    throw new UserError("invalid_input", `Name at most ${MAX_FIELDS} fields.`);
  for (const written of list) readField(written);
  return list;
}

/** Where a value stands in a call. Lists add no key. */
export interface Path {
  part: Part | null;
  name: string;
  parent: Path | null;
}

/** The last keys of a path, as many as a field can have. */
function keysOf(path: Path): string[] {
  let keys: string[] = [];
  for (let at = path; at.parent && keys.length < MAX_KEYS; at = at.parent)
    keys = keysIn(at.name).concat(keys);
  return keys;
}

const isInPart = (field: Field, { part }: Path) => !field.part || !part || field.part === part;

export function fieldAt(fields: readonly Field[], path: Path): Field | undefined {
  const last = keysIn(path.name).at(-1);
  return fields.find((field) => {
    if (field.keys.at(-1) !== last || !isInPart(field, path)) return false;
    const keys = keysOf(path).slice(-field.keys.length);
    return (
      keys.length === field.keys.length &&
      field.keys.every((key, at) => key === "*" || key === keys[at])
    );
  });
}

/**
 * Plain text does not show what lies within what. There a path counts if its other keys lead to
 * the text, or are anywhere in it.
 */
export function fieldsForText(fields: readonly Field[], path: Path, text: string): Field[] {
  const isMentioned = (key: string) =>
    key === "*" || matchAt(text, mentionOf(key), 0) !== null || keysOf(path).includes(key);
  return fields.filter((field) => isInPart(field, path) && field.keys.every(isMentioned));
}

const spelled = (key: string) => [...key].join("[ _-]?");
const mentionOf = remembering((key) => new RegExp(spelled(key), "giu"));
const labelOf = remembering(
  (key) =>
    new RegExp(
      String.raw`(?<![\p{L}\d_-])${spelled(key)}(?:["'*]{0,2}[ \t]{0,40}(?:=>|[:=：](?:\*\*)?)[ \t]{0,40}|(?<=<[\w:-]{1,100})(?: [^<>]{0,200})?>)`,
      "giu",
    ),
);

const VALUE_END = /[\r\n;|&}<"]|\\[nr]|,\s*(?:["']|[\w -]{1,40}[:=])| [\w-]{1,40}=/g;

/** The values of a field in text that is no JSON: YAML, XML, Python, or a line of a report. */
export function findField(text: string, { keys }: Field): Finding[] {
  const label = labelOf(keys.at(-1) ?? "");
  const findings: Finding[] = [];
  for (let match = matchAt(text, label, 0); match; ) {
    const at = endOf(match);
    const { start, end } =
      quotedAt(text, at) ??
      blockAt(text, at) ??
      bracketedAt(text, at) ??
      (match[0].endsWith(">") ? elementAt(text, match) : null) ??
      upTo(text, at, VALUE_END);
    if (end > start) findings.push({ start, end });
    match = matchAt(text, label, Math.max(at, end));
  }
  return findings;
}

/** What an XML element holds, with any elements inside it. */
function elementAt(text: string, opening: RegExpExecArray): Finding | null {
  const name = /^[\w-]+(?=[ >])/.exec(opening[0])?.[0];
  if (!name || text[opening.index - 1] !== "<" || opening[0].endsWith("/>")) return null;
  const end = text.indexOf(`</${name}>`, endOf(opening));
  return { start: endOf(opening), end: end < 0 ? text.length : end };
}
