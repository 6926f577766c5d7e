import { isJsonObject, type Json, type JsonObject } from "@/lib/model/json";
import { anyOf, NOT_FOUND } from "./failure-cause";

const COUNT_KEY =
  /^(total|count|hits|(total|num|n|result|row|match)_?(count|results?|found|rows|hits|items|size|matches))$/i;

/** Keys that speak of the request or the paging, and hold no answer. */
const ABOUT_THE_REQUEST = anyOf(
  /^(q|query|search\w*|term|keywords?|filters?|params|request\w*|input|sort\w*|order_?by|sql|jql)$/,
  /^(page\w*|per_?page|paging|pagination|limit|offset|size|start\w*|max\w*|total\w*|\w*cursor)$/,
  /^(has_?(more|next\w*)|next\w*|prev\w*|is_?last|incomplete_results|done|truncated)$/,
  /^(ok|success|status\w*|code|message|msg|note|hint|warnings?|suggestions?|did_?you_?mean)$/,
  /^(took\w*|elapsed\w*|duration\w*|\w*time_?ms|timed_out|timestamp|trace_?id|object|kind|etag)$/,
  /^(_\w+|@\S+|meta(data)?|\w+_metadata|links|facets|(api_?)?version)$/,
);

const NOTICE_KEY = /^(message|msg|detail|results?|text|output|status|note|info)$/i;
const NOTHING_AS_A_STATUS = /^(not.?found|(no|zero).?(results?|match(es)?|data))$/i;
const MAX_DEPTH = 5;

/** Whether data holds nothing but empty lists, zero counts, paging and echoes of `sent` values. */
export function isEmptyData(data: Json, sent: ReadonlySet<Json> = new Set(), depth = 0): boolean {
  if (data === null || data === "") return true;
  if (depth > MAX_DEPTH) return false;
  if (Array.isArray(data)) return data.every((item) => isEmptyData(item, undefined, depth + 1));
  return isJsonObject(data) && isEmptyObject(data, sent, depth);
}

function isEmptyObject(data: JsonObject, sent: ReadonlySet<Json>, depth: number): boolean {
  if (data.found === false || data.exists === false) return true;
  if (typeof data.status === "string" && NOTHING_AS_A_STATUS.test(data.status)) return true;
  if (data.object === "list" && isEmptyList(data.data)) return true;
  // A table's header is there whether or not it has rows.
  if (isEmptyList(data.rows) && !("name" in data)) return true;

  const entries = Object.entries(data);
  // An echo stands beside an empty list. Beside a blank field, it is the name of a record.
  const mayEcho = entries.some(([, value]) => isEmptyList(value)) && !entries.some(isBlankField);
  let saysNothing = entries.length === 0;
  for (const [key, value] of entries) {
    if (COUNT_KEY.test(key) && typeof value === "number") {
      if (value !== 0) return false;
      saysNothing = true;
    } else if (NOTICE_KEY.test(key) && typeof value === "string" && saysNothingFound(value)) {
      saysNothing = true;
    } else if (ABOUT_THE_REQUEST.test(key) && !holdsRecords(key, value)) {
      saysNothing ||= value === null;
    } else if (isEmptyData(value, sent, depth + 1)) {
      saysNothing = true;
    } else if (!(mayEcho && sent.has(value))) {
      return false;
    }
  }
  return saysNothing;
}

function isEmptyList(value: Json | undefined): boolean {
  return Array.isArray(value) && value.length === 0;
}

function isBlankField([key, value]: [string, Json]): boolean {
  return (value === null || value === "") && !ABOUT_THE_REQUEST.test(key) && !/^err/i.test(key);
}

/** `pages`, `requests` or `search` may be the very list that was asked for. */
function holdsRecords(key: string, value: Json): boolean {
  if (/^(suggest|did_?you|facets|filter|warning|sort)/i.test(key)) return false;
  if (Array.isArray(value)) return value.length === 0 || !key.startsWith("_");
  if (!isJsonObject(value)) return false;
  const lists = Object.values(value).filter((item) => Array.isArray(item));
  return lists.some((list) => list.some(isJsonObject) || (key === "search" && list.length === 0));
}

const NOTHING_FOUND = anyOf(
  /^(there (are|were|is) |(i|we) found |found )?(no|0|zero) (\S+ ){0,3}(results?|match(es|ing)?|hits|rows|records|items|entries|data)\b/,
  /^(there (are|were|is) |you have )?(no|0) \S[^\n]{0,80}\b(found|returned|match(ed|es)?|exists?|available|named|called|scheduled)\b/,
  /^(there (are|were) no|you have no|found (0|no)) \w|^no \w+s (for|in|with|on)\b|^nothing (\w+ )?(found|match|to show|here)/,
  /^[^\n]{0,120}\b((returned|yielded|found|matched|gave) (no|0|zero|nothing)|(did ?n['’o]t) (match|return) any)\b/,
  /^([^\n]{0,80}: ?)?\(?(0 (results|rows|matches)|none|empty|no content)\)?\.?$|^(null|undefined|\(empty\))$/,
  /^(keine|aucun|sin resultados|no se encontr|nenhum|没有|无结果)/,
);

const ZERO_TALLY =
  /^(\(0 rows\)|empty set\b.*|(results|matches|hits)( found)?: ?(0|none)|(found|exists): ?(false|no))$/im;

const SHORT_NOTICE = 400;

/** Whether the text is a short notice that there is nothing: "no results for X", "X not found". */
export function saysNothingFound(text: string): boolean {
  if (text.length > SHORT_NOTICE) return /^no (results|matches) (were )?(found|for)\b/i.test(text);
  if (ZERO_TALLY.test(text)) return true;
  const lines = text.split("\n").map((line) => line.replace(/^[^\p{L}\p{N}]+/u, "").trim());
  const [first = "", second = ""] = lines.filter(Boolean);
  // A heading such as "Results for orders:" may come first.
  const notice = second && (first.endsWith(":") || text.startsWith("#")) ? second : first;
  return (
    NOTHING_FOUND.test(notice) ||
    (NOT_FOUND.test(notice) && !/^(title|subject|summary|name):/i.test(notice))
  );
}
