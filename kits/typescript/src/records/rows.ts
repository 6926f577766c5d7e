import { isObject, type JsonObject, jsonIn, listOf, objectOf } from "../json";

const ROWS_FIELD = /^(results?|rows|items|records|hits|matches|entries|data)$/i;
const ABOUT_THE_REQUEST = /^(q|query|status|message|\w*cursor|\w*token|next\w*)$/i;
const NOTHING_FOUND = /^(no|0) (\w+ ){0,3}(results?|match(es)?|rows|records|found)\b[^\n]*$/i;

export function textIn(result: JsonObject): string {
  const texts = listOf(result.content).map((block) => objectOf(block).text);
  return texts.filter((text) => typeof text === "string").join("\n");
}

/** The records that a result holds, or null if it is prose, an image or the like. */
export function rowsOf(result: JsonObject): unknown[] | null {
  const text = textIn(result).trim();
  const blocks = listOf(result.content);
  const isAllText = blocks.every((block) => objectOf(block).type === "text");
  if (isAllText && NOTHING_FOUND.test(text)) return [];

  const data = result.structuredContent ?? jsonIn(text);
  if (data !== undefined) return rowsIn(data);
  return isAllText && text === "" ? [] : null;
}

function rowsIn(data: unknown): unknown[] {
  if (Array.isArray(data)) return data;
  if (!isObject(data)) return [data];

  const fields = Object.entries(data);
  if (fields.length === 0) return [];
  const named = fields.find(([name, value]) => ROWS_FIELD.test(name) && Array.isArray(value));
  if (named) return listOf(named[1]);

  // {tables: [], total: 0} is a list, but {name: "orders", tags: []} is one record.
  const telling = fields.filter(([name, value]) => !isBookkeeping(name, value));
  const only = telling.length === 1 ? telling[0]?.[1] : undefined;
  return Array.isArray(only) ? only : [data];
}

function isBookkeeping(name: string, value: unknown): boolean {
  if (typeof value === "string") return ABOUT_THE_REQUEST.test(name);
  return (
    value === null || typeof value === "boolean" || (typeof value === "number" && name !== "id")
  );
}
