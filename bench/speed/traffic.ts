import { readFile } from "node:fs/promises";
import path from "node:path";
import { readCorpus } from "@/bench/corpus/sources";
import { chunks } from "@/lib/util/collections";
import { isJsonObject, type JsonObject, parseJson } from "@/lib/util/json";

export const BATCH = 500;

/** The corpus's calls as they are, or a copy of them that shares no id or conversation with another. */
export type Traffic = (copy: number) => JsonObject[];

export async function loadTraffic(root: string): Promise<Traffic> {
  const { labelled } = await readCorpus(root);
  const files = await Promise.all(
    labelled.map(({ folder }) => readFile(path.join(folder, "calls.jsonl"), "utf8")),
  );
  const records = files
    .flatMap((text) => text.trim().split("\n"))
    .map(parseJson)
    .filter(isJsonObject);
  return (copy) =>
    records.map((record) => ({
      ...record,
      id: `${copy}-${record.id}`,
      user: `${copy}-${record.user}`,
    }));
}

export function batchesOf(traffic: Traffic, copies: number, first = 0): JsonObject[][] {
  const records = Array.from({ length: copies }, (_, copy) => traffic(first + copy)).flat();
  return chunks(records, BATCH).filter((batch) => batch.length === BATCH);
}
