import { normaliseName } from "@/lib/language/naming";
import { splitWords, stem } from "@/lib/language/words";
import type { ReadCall } from "@/lib/model/reading";
import { isBlank } from "@/lib/responses/blanks";
import { roleOf } from "@/lib/responses/read-data";
import { isJsonObject, type Json, type JsonObject } from "@/lib/util/json";
import { asksLaterPage, isWildcard, pageSizeOf, type SentValue, sentValues } from "./arguments";
import { type Field, fieldsOf } from "./fields";

export function isRows(value: Json): value is JsonObject[] {
  return Array.isArray(value) && value.length > 0 && value.every(isJsonObject);
}

function shows(value: Json, filter: SentValue): boolean {
  if (typeof value === "object")
    return Object.values(value ?? {}).some((item) => shows(item, filter));
  const text = String(value).slice(0, 300);
  return normaliseName(text) === filter.normalised || text.includes(`/${filter.text}/`);
}

/** `customer_name` and `customer.id` both speak to a filter by `customer`. */
function fieldsAbout(filter: SentValue, fields: Field[]): Field[] {
  const matter = splitWords(filter.key)
    .filter((word) => !/^(id|name|key)$/.test(word))
    .map(stem);
  return fields.filter(({ words }) => words.some((word) => matter.includes(stem(word))));
}

/** A server may ignore a filter: asked for `status: "open"`, it returns a closed one. */
export function contradicts(row: JsonObject, filters: readonly SentValue[]): boolean {
  const fields = fieldsOf(row);
  return filters.some((filter) => {
    const about = isWildcard(filter) ? [] : fieldsAbout(filter, fields);
    return about.length > 0 && !about.some(({ value }) => shows(value, filter));
  });
}

/** Whether each row can be seen to meet every filter that the call sent. */
export function bearOut(rows: readonly JsonObject[], call: ReadCall): boolean {
  const filters = sentValues(call).filter((value) => !isWildcard(value));
  return rows.every(
    (row) => !contradicts(row, filters) && filters.every((filter) => shows(row, filter)),
  );
}

const PAGING_WORD =
  /^(next|more|cursor|token|continu\w+|truncated|remaining|omitted|pag\w+|total|last|done|(in)?complete|partial)$/;

/** Whether a field beside a list of this length is at one with its being the whole list. */
function agreesWith(length: number, { words, value }: Field): boolean {
  if (isJsonObject(value) || isBlank(value)) return true;
  if (typeof value === "boolean")
    return value === words.some((word) => /^(last|done|complete|ok|success)$/.test(word));
  const isPageSize = words.some((word) => /^(limit|per|max|size)$/.test(word));
  if (isPageSize) return Number(value) > length;
  return (
    Number(value) === length || Number(value) <= 1 || /^(ok|success|list|200)$/i.test(String(value))
  );
}

/**
 * Whether nothing suggests that the list goes on. Beside a bare list, every field has to be
 * accounted for. In a record, the other fields are the record's own unless they speak of paging.
 */
export function isWhole(
  list: readonly Json[],
  call: ReadCall,
  within: "answer" | "record",
): boolean {
  const { data, aside } = call.reading;
  if (data === null || aside !== "" || asksLaterPage(call)) return false;
  const sent = sentValues(call).map(({ text }) => text);
  const around = (isJsonObject(data) ? fieldsOf(data) : []).filter(
    ({ key, words, value }) =>
      value !== list &&
      !sent.includes(String(value)) &&
      (within === "answer" || roleOf(key) === "count"
        ? key !== "row_count"
        : words.some((word) => PAGING_WORD.test(word))),
  );
  if (!around.every((field) => agreesWith(list.length, field))) return false;
  if (around.some(({ words, value }) => words.includes("total") && value === list.length))
    return true;
  // A list of a round length may have met a default limit that the call does not show.
  const pageSize = pageSizeOf(call);
  return pageSize === null ? within === "record" || list.length % 5 !== 0 : list.length < pageSize;
}
