import type { Entry } from "@/lib/readers/entries";
import { chunks } from "@/lib/util/collections";
import { type Json, stringifyJson } from "@/lib/util/json";

export function jsonLines(records: readonly unknown[]): string {
  return records.map((record) => `${stringifyJson(record as Json)}\n`).join("");
}

export function inPieces(content: string | Uint8Array, size: number): Buffer[] {
  return chunks([...Buffer.from(content)], size).map((bytes) => Buffer.from(bytes));
}

/** What a reader gave, sorted by kind. */
export async function gather(stream: AsyncIterable<Entry>) {
  const entries: Entry[] = [];
  for await (const entry of stream) entries.push(entry);
  return {
    entries,
    calls: entries.flatMap((entry) => ("call" in entry ? [entry.call] : [])),
    rejections: entries.filter((entry) => "reason" in entry),
  };
}
