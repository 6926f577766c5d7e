import type { Expectation, TypedField } from "@/lib/model/evals";
import { type Reading, worked } from "@/lib/model/reading";
import { isBlank } from "@/lib/responses/blanks";
import { recordsInText } from "@/lib/responses/text-records";
import { fieldsIn, typeOf } from "@/lib/signals/drift/shape";
import { formatCount } from "@/lib/util/format";
import { isJsonObject, type Json, stringifyJson } from "@/lib/util/json";
import { plural, printable, truncate } from "@/lib/util/text";

export interface Output {
  tool: string;
  reading: Reading;
}

const quoted = (text: string) => `“${printable(truncate(text.trim(), 200))}”`;

/** Why the output is no answer, or null when it is one. */
export function faultIn({ tool, reading }: Output): string | null {
  const { gave, text, wasTooLarge } = reading;
  if (gave === "data" || gave === "unclear") return null;
  if (wasTooLarge) return `${tool} gave more than the client would take.`;
  if (gave === "error") return `${tool} failed: ${quoted(text)}`;
  if (gave === "cancelled") return `${tool} was cancelled, or asked for more input.`;
  return `${tool} came back empty.`;
}

const dataOf = ({ data, text }: Reading): Json => data ?? recordsInText(text);

/** The value and all within it, outermost first. */
function partsOf(data: Json): Json[] {
  const parts = [data];
  for (const part of parts) {
    if (typeof part !== "object" || part === null) continue;
    for (const inner of Object.values(part)) parts.push(inner);
  }
  return parts;
}

/** Only the outermost fields of that name count: a column's description is not its table's. */
function isFilled(data: Json, field: string): boolean {
  for (let level = [data]; level.length > 0; ) {
    const records = level.flat().filter(isJsonObject);
    const values = records.flatMap((record) =>
      Object.hasOwn(record, field) ? [record[field] ?? null] : [],
    );
    if (values.length > 0) return values.every((value) => !isBlank(value));
    level = records.flatMap((record) => Object.values(record));
  }
  return false;
}

/** Fields are found as drift finds them, so that a drift's case fails on the drift. */
function typeFault({ field, types }: TypedField, readings: readonly Reading[]): string | null {
  const found = readings
    .flatMap((reading) => fieldsIn(dataOf(reading)))
    .filter(({ path }) => path === field)
    .map(({ value }) => typeOf(value));
  if (found.length === 0) return `The field ${quoted(field)} is absent.`;
  const wrong = found.find((type) => type !== "null" && !types.some((right) => right === type));
  return wrong
    ? `The field ${quoted(field)} has the type ${wrong}, not ${types.join(" or ")}.`
    : null;
}

function sizeFault(maxBytes: number, { tool, reading }: Output): string | null {
  const bytes = Buffer.byteLength(reading.text);
  if (bytes <= maxBytes) return null;
  return `${tool} gave ${formatCount(bytes)} bytes, of at most ${formatCount(maxBytes)} expected.`;
}

/** The length of the outermost list. Prose has a row on each line, and a lone record is one row. */
function rowsIn({ data, text }: Reading): number {
  if (data === null) return text.split("\n").filter((line) => line.trim() !== "").length;
  const rows = isJsonObject(data) && Array.isArray(data.rows) ? data.rows : undefined;
  return (rows ?? partsOf(data).find((part) => Array.isArray(part)))?.length ?? 1;
}

/** As a reader sees it: JSON's escapes are undone, and [42,107] is two numbers. */
export function readableText({ data, text }: Reading): string {
  const leaves = partsOf(data).filter((part) => typeof part !== "object");
  return [text, data === null ? "" : stringifyJson(data), ...leaves].join("\n");
}

const folded = (text: string) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");

/** Whatever the case and spacing, but not inside a longer word or number: "42" is not in "1,420". */
export function holds(text: string, passage: string): boolean {
  const sought = folded(passage);
  const literal = sought.replace(/[\\^$.*+?()[\]{}|/]/g, String.raw`\$&`);
  const before = /^[a-z\d]/.test(sought) ? String.raw`(?<![a-z\d])` : "";
  const after = /[a-z\d]$/.test(sought) ? String.raw`(?![a-z\d])` : "";
  const noDigitsBefore = /^\d/.test(sought) ? String.raw`(?<!\d\.|\d,(?=\d{3}(?!\d)))` : "";
  const noDigitsAfter = /\d$/.test(sought) ? String.raw`(?!\.\d*[1-9]|,\d{3}(?!\d))` : "";
  return new RegExp(before + noDigitsBefore + literal + after + noDigitsAfter).test(folded(text));
}

/** The first thing expected that the answer and the outputs behind it lack, or null. */
export function unmet(
  expected: Expectation,
  answer: string,
  outputs: readonly Output[],
): string | null {
  const missing = expected.contains.find((passage) => !holds(answer, passage));
  if (missing) return `The answer lacks ${quoted(missing)}.`;
  const unwanted = expected.excludes.find((passage) => holds(answer, passage));
  if (unwanted) return `The answer holds ${quoted(unwanted)}.`;

  const readings = outputs.filter(worked).map(({ reading }) => reading);
  const blank = expected.filled.find(
    (field) => !readings.some((reading) => isFilled(dataOf(reading), field)),
  );
  if (blank) return `The field ${quoted(blank)} is blank or absent.`;

  const { typed = [], maxBytes } = expected;
  const misshapen = [
    ...typed.map((each) => typeFault(each, readings)),
    ...(maxBytes === undefined ? [] : outputs.map((output) => sizeFault(maxBytes, output))),
  ].find((fault) => fault !== null);
  if (misshapen) return misshapen;

  const rows = Math.max(0, ...readings.map(rowsIn));
  if (expected.rows === null || rows >= expected.rows) return null;
  return `${plural(rows, "row")} came back, of at least ${expected.rows} expected.`;
}

/** Why a replay fails, or null: each call must answer, and together they must hold what is expected. */
export function replayFault(expected: Expectation, outputs: readonly Output[]): string | null {
  const answer = outputs.map(({ reading }) => readableText(reading)).join("\n");
  return outputs.map(faultIn).find((fault) => fault !== null) ?? unmet(expected, answer, outputs);
}
