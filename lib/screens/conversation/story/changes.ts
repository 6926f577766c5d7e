import { distinct } from "@/lib/util/collections";
import { canonicalJson, isJsonObject, type Json, stringifyJson } from "@/lib/util/json";
import { truncate } from "@/lib/util/text";
import { asData } from "./readable";

/** An argument that differs between two attempts. Null on one side: it was not there. */
export interface Change {
  field: string;
  before: string | null;
  after: string | null;
}

const LONGEST_SIDE = 90;
const LEAD_IN = 20;
const DEEPEST_FIELD = 6;

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Two long values that start alike, such as SQL queries, are shown from where they part. */
function whereTheyPart(before: string | null, after: string | null): (string | null)[] {
  const isLong = Math.max(before?.length ?? 0, after?.length ?? 0) > LONGEST_SIDE;
  const skipped = isLong ? sharedStart(before ?? "", after ?? "") - LEAD_IN : 0;
  return [before, after].map((text) => {
    if (text === null) return null;
    const rest = skipped > 0 ? `…${text.slice(skipped).replace(/^[\uDC00-\uDFFF]/, "")}` : text;
    return truncate(rest, LONGEST_SIDE);
  });
}

function changesAt(path: string[], was: Json | undefined, is: Json | undefined): Change[] {
  if (isJsonObject(was) && isJsonObject(is) && path.length < DEEPEST_FIELD) {
    const earlier = new Map(Object.entries(was));
    const later = new Map(Object.entries(is));
    return distinct([...earlier.keys(), ...later.keys()]).flatMap((key) =>
      changesAt([...path, key], earlier.get(key), later.get(key)),
    );
  }
  if (was !== undefined && is !== undefined && canonicalJson(was) === canonicalJson(is)) return [];
  const written = (value: Json | undefined) => (value === undefined ? null : stringifyJson(value));
  const [before = null, after = null] = whereTheyPart(written(was), written(is));
  return [{ field: truncate(path.join(".") || "arguments", LONGEST_SIDE), before, after }];
}

export function changesBetween(before: Json, after: Json): Change[] {
  return changesAt([], asData(before) ?? {}, asData(after) ?? {});
}
