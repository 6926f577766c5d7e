import { groupBy } from "@/lib/model/collections";
import { UserError } from "@/lib/model/errors";
import type { MappableField, ReadSettings } from "@/lib/model/intake";
import { type Json, type JsonObject, stringifyJson } from "@/lib/model/json";
import { truncate } from "@/lib/model/text";
import type { Entry } from "./entries";
import { objectIn } from "./look-up";
import { toRecord } from "./native/to-record";
import { readCalls } from "./read-calls";
import { describeRejections, RejectionLog } from "./rejections";
import { callOf, lineagesOf } from "./spans/lineage";

const ENTRIES_READ = 300;
const SHOWN = 5;
const MAX_FIELDS = 200;
const MAX_PATH_DEPTH = 3;

export interface Preview {
  /** The first calls, with each field as a short text. */
  calls: Partial<Record<MappableField, string>>[];
  rejections: string[];
  /** Every path that a mapping could name, with an example of its values. */
  fields: [path: string, example: string][];
}

const brief = (value: Json) =>
  truncate(typeof value === "string" ? value : stringifyJson(value), 80);

function pathsIn(source: JsonObject, depth = 1): [string, string][] {
  return Object.entries(source).flatMap(([name, value]): [string, string][] => {
    if (value === null || value === "") return [];
    const inner = depth < MAX_PATH_DEPTH ? pathsIn(objectIn(value), depth + 1) : [];
    return [
      [name, brief(value)],
      ...inner.map(([path, example]): [string, string] => [`${name}.${path}`, example]),
    ];
  });
}

async function firstEntries(
  head: Uint8Array,
  isWhole: boolean,
  settings: ReadSettings,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  try {
    for await (const entry of readCalls([head], settings)) {
      if (entries.push(entry) === ENTRIES_READ) return entries;
    }
  } catch (error) {
    if (isWhole || entries.length === 0 || !(error instanceof UserError)) throw error;
  }
  // The last record of a part was cut by us.
  return isWhole ? entries : entries.slice(0, -1);
}

/** How the start of a file would be read. Nothing is stored. */
export async function previewFile(
  head: Uint8Array,
  isWhole: boolean,
  settings: ReadSettings,
): Promise<Preview> {
  const entries = await firstEntries(head, isWhole, settings);
  const spans = entries.flatMap((entry) => ("span" in entry ? entry.span : []));
  const calls = [
    ...entries.flatMap((entry) => ("call" in entry ? entry.call : [])),
    ...lineagesOf(spans).map(callOf),
  ];
  const paths = entries.flatMap((entry) =>
    "source" in entry && entry.source ? pathsIn(entry.source) : [],
  );

  const log = new RejectionLog();
  for (const entry of entries) if ("reason" in entry) log.add(entry);
  return {
    calls: calls
      .slice(0, SHOWN)
      .map((call) =>
        Object.fromEntries(
          Object.entries(toRecord(call)).map(([field, value]) => [field, brief(value)]),
        ),
      ),
    rejections: describeRejections(log.groups, 0),
    fields: [...groupBy(paths, ([path]) => path).values()]
      .map(([first]) => first)
      .slice(0, MAX_FIELDS),
  };
}
