import { type Json, stringifyJson } from "@/lib/util/json";
import { asData, entriesOf } from "./readable";
import type { Mark, Path } from "./shown";

/** A text, a literal or an empty collection, and the key that holds it. */
interface Leaf {
  path: Path;
  key: string;
  text: string;
  isText: boolean;
}

const DEEPEST_SEARCH = 40;
/** A common word may be in every row of a long list, and the page must stay bounded. */
const MOST_PLACES = 3;
/** Likewise, a quote may run across a whole list. Its start is marked. */
const MOST_CROSSED = 20;

function collectLeaves(raw: Json, path: Path, key: string, leaves: Leaf[]): Leaf[] {
  const value = asData(raw);
  const entries = entriesOf(value) ?? [];
  if (entries.length === 0) {
    const isText = typeof value === "string";
    leaves.push({ path, key, isText, text: isText ? value : stringifyJson(value) });
  } else if (path.length < DEEPEST_SEARCH) {
    entries.forEach(([childKey, child], index) => {
      // A collection's key is written just before its first entry.
      const written = (index === 0 ? key : "") + (childKey ?? "");
      collectLeaves(child, [...path, index], written, leaves);
    });
  }
  return leaves;
}

/** The same passage, whether it was quoted from compact JSON, indented JSON or `key: value`. */
function withoutSyntax(text: string): string {
  return text.replace(/\\[nrt]|[\s"\\{}[\],:]/g, "");
}

/** The leaves that a quote runs across, such as `"description": ""`. */
function leavesUnder(quote: string, leaves: readonly Leaf[]): Leaf[] {
  const passage = withoutSyntax(quote);
  const written = leaves.map((leaf) => withoutSyntax(leaf.key + leaf.text));
  const from = passage === "" ? -1 : written.join("").indexOf(passage);
  if (from < 0) return [];

  let end = 0;
  return leaves.filter((_, index) => {
    const start = end;
    end += written[index]?.length ?? 0;
    return start < from + passage.length && end > from;
  });
}

export interface MarkPlaces {
  /** Entries to show however deep they lie, as paths joined by dots. */
  kept: Set<string>;
  /** Entries that are evidence as a whole. */
  marked: Set<string>;
  unplaced: Mark[];
}

export function locateMarks(value: Json, marks: readonly Mark[]): MarkPlaces {
  const places: MarkPlaces = { kept: new Set(), marked: new Set(), unplaced: [] };
  const leaves = marks.length > 0 ? collectLeaves(value, [], "", []) : [];
  for (const mark of marks) {
    const holding = leaves.filter((leaf) => leaf.isText && leaf.text.includes(mark.quote));
    const crossed =
      holding.length === 0 && mark.kind === "evidence"
        ? leavesUnder(mark.quote, leaves)
            .filter((leaf) => leaf.path.length > 0)
            .slice(0, MOST_CROSSED)
        : [];
    const found = [...holding.slice(0, MOST_PLACES), ...crossed];
    if (found.length === 0) places.unplaced.push(mark);
    for (const { path } of crossed) places.marked.add(path.join("."));
    for (const { path } of found) {
      for (const depth of path.keys()) places.kept.add(path.slice(0, depth + 1).join("."));
    }
  }
  return places;
}
