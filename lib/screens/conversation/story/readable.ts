import { isDeepStrictEqual } from "node:util";
import { unwrap } from "@/lib/responses/envelope";
import { isJsonObject, type Json, parseJson } from "@/lib/util/json";
import { truncate } from "@/lib/util/text";

const OPENS_COLLECTION = /^\s*[[{]/;

/** Text that holds a JSON object or array becomes that data. */
export function asData(value: Json): Json {
  if (typeof value !== "string" || !OPENS_COLLECTION.test(value)) return value;
  try {
    return parseJson(value);
  } catch {
    return value;
  }
}

/** What a response holds. Where its text says more than its data does, both are given. */
export function outOfEnvelope(response: Json): Json {
  const { text, data } = unwrap(response);
  if (data === response) return response;
  if (data === null) return text === "" ? response : text;
  return isDeepStrictEqual(asData(text), data) ? data : { text, data };
}

export interface Binary {
  mediaType: string | null;
  bytes: number;
}

const DATA_URL = /^data:([\w.+-]+\/[\w.+-]+);base64,/;

function decodedBytes(base64: string): number {
  return Buffer.byteLength(base64, "base64");
}

/** An image or audio block, a blob resource or a data URL. */
export function asBinary(value: Json): Binary | null {
  if (typeof value === "string") {
    const [prefix, mediaType = null] = DATA_URL.exec(value) ?? [];
    return prefix ? { mediaType, bytes: decodedBytes(value.slice(prefix.length)) } : null;
  }
  if (!isJsonObject(value)) return null;
  const isMedia = value.type === "image" || value.type === "audio";
  const encoded = isMedia ? value.data : "uri" in value && value.blob;
  if (typeof encoded !== "string") return null;
  const mediaType = typeof value.mimeType === "string" ? truncate(value.mimeType, 80) : null;
  return { mediaType, bytes: decodedBytes(encoded) };
}

/** Null for anything but an object or an array. The items of an array have no key. */
export function entriesOf(value: Json): [string | null, Json][] | null {
  if (Array.isArray(value)) return value.map((item) => [null, item]);
  return isJsonObject(value) ? Object.entries(value) : null;
}

const MOST_COLUMNS = 7;
const LONGEST_CELL = 100;

function fitsCell(value: Json): boolean {
  if (typeof value === "string") return value.length <= LONGEST_CELL;
  return value === null || typeof value !== "object";
}

/** The columns of a list of flat records with few fields; null for anything else. */
export function columnsOf(value: Json): string[] | null {
  if (!Array.isArray(value) || value.length < 2) return null;
  const columns = new Set<string>();
  for (const record of value) {
    if (!isJsonObject(record) || asBinary(record)) return null;
    for (const [key, cell] of Object.entries(record)) {
      columns.add(key);
      if (columns.size > MOST_COLUMNS || !fitsCell(key) || !fitsCell(cell)) return null;
    }
  }
  return columns.size > 0 ? [...columns] : null;
}
