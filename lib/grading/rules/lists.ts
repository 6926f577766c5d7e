import { isJsonObject, type Json, type JsonObject, stringifyJson } from "@/lib/model/json";
import type { ReadCall } from "@/lib/model/reading";
import { asksLaterPage, isWildcard, pageSizeOf, sentValues } from "./arguments";

/** The one list of records that an output is, or holds. */
export interface ShownList {
  rows: JsonObject[];
  /** Nothing suggests that a further page exists. */
  isComplete: boolean;
  isNewestFirst: boolean;
  obeysFilters: boolean;
}

function isRows(value: Json): value is JsonObject[] {
  return Array.isArray(value) && value.length > 0 && value.every(isJsonObject);
}

const SAYS_MORE =
  /"(has_?(more|next\w*)|truncated|incomplete\w*)":true|"(is_?last|done)":false|"next\w*":["\d{]/i;
const TOTAL = /"(?:total\w*|count)":(\d+)/i;
/** A list of a round length may have met a default limit that the call does not show. */
const ROUND = 5;

function isComplete(call: ReadCall, rows: JsonObject[], around: [string, Json][]): boolean {
  const paging = stringifyJson(Object.fromEntries(around));
  const total = TOTAL.exec(paging)?.[1];
  if (SAYS_MORE.test(paging)) return false;
  if (total !== undefined) return Number(total) === rows.length;
  const pageSize = pageSizeOf(call);
  return pageSize === null ? rows.length % ROUND !== 0 : rows.length < pageSize;
}

const BEGAN = /^((created|published|placed|issued|opened|started|sent)(_?(at|on|date))?|date)$/i;

function isNewestFirst(call: ReadCall, rows: JsonObject[]): boolean {
  const key = Object.keys(rows[0] ?? {}).find((name) => BEGAN.test(name));
  const times = rows.map((row) =>
    key && typeof row[key] === "string" ? Date.parse(row[key]) : Number.NaN,
  );
  const descends = times.every((time, index) => time <= (times[index - 1] ?? time));
  // One row is in any order, and rows of one day are too, so then the call must have asked.
  const isShown = new Set(times).size > 1;
  return descends && (isShown || /\bdesc(ending)?\b/i.test(stringifyJson(call.arguments)));
}

/** A server may ignore a filter: asked for `status: "open"`, it returns a closed one. */
function obeysFilters(call: ReadCall, rows: JsonObject[]): boolean {
  const filters = sentValues(call).filter((value) => !isWildcard(value));
  return filters.every(({ key, text }) =>
    rows.every(
      ({ [key]: shown }) => typeof shown !== "string" || shown.toLowerCase() === text.toLowerCase(),
    ),
  );
}

/** Null unless the call got a clean, uncut first page. */
export function listIn(call: ReadCall): ShownList | null {
  const { kind, data, cutMark } = call.reading;
  if (kind !== "answer" || cutMark !== null || asksLaterPage(call)) return null;
  const entries = Object.entries(isJsonObject(data) ? data : { rows: data });
  const findings = entries.filter(([key]) => !/^(err|warn|suggest)/i.test(key));
  const [rows, ...others] = findings.map(([, value]) => value).filter(isRows);
  if (!rows || others.length > 0) return null;

  const around = entries.filter(([, value]) => value !== rows);
  return {
    rows,
    isComplete: isComplete(call, rows, around),
    isNewestFirst: isNewestFirst(call, rows),
    obeysFilters: obeysFilters(call, rows),
  };
}
