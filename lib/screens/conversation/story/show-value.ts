import { type Json, stringifyJson } from "@/lib/util/json";
import { truncate } from "@/lib/util/text";
import { locateMarks, type MarkPlaces } from "./locate-marks";
import { asBinary, asData, columnsOf, entriesOf } from "./readable";
import { LINE_COST, type Range, showText } from "./show-text";
import type { Entry, Gap, Mark, Path, Shown, ShownText } from "./shown";

/** One long field must not crowd out the others. */
const FIELD_ALLOWANCE = { least: 160, share: 0.4 };
const LONGEST_KEY = 200;
const MOST_LEVELS = 8;
/** The first fields of a record that holds a mark are shown, as they tend to say which it is. */
const NAMING_FIELDS = 3;

interface Showing {
  /** Roughly, the characters that may still be shown. */
  left: number;
  marks: readonly Mark[];
  places: MarkPlaces;
}

interface Place {
  path: Path;
  /** Levels below the value that was asked for. */
  level: number;
  /** A table's row is shown whole. */
  isRow?: boolean;
  range?: Range;
}

function textAt(text: string, { path, level, range }: Place, showing: Showing): ShownText {
  const share = Math.max(FIELD_ALLOWANCE.least, Math.floor(showing.left * FIELD_ALLOWANCE.share));
  const allowance = level === 0 ? showing.left : share;
  showing.left -= Math.min(text.length, allowance);
  return { kind: "text", path, pieces: showText(text, allowance, showing.marks, range) };
}

function showAt(raw: Json, place: Place, showing: Showing): Shown {
  const value = asData(raw);
  const binary = asBinary(value);
  if (binary) return { kind: "binary", ...binary };
  if (typeof value === "string") return textAt(value, place, showing);
  const entries = entriesOf(value);
  if (!entries?.length) return { kind: "literal", text: stringifyJson(value) };

  const { path, level, isRow, range = { from: 0, to: entries.length } } = place;
  const columns = columnsOf(value);
  const holdsMark = showing.places.kept.has(path.join("."));
  const pieces: (Entry | Gap)[] = [];
  for (const [offset, [key, child]] of entries.slice(range.from, range.to).entries()) {
    const from = range.from + offset;
    const childPath = [...path, from];
    const name = childPath.join(".");
    const fits = showing.left > 0 && level < MOST_LEVELS;
    const namesRecord = holdsMark && key !== null && from < NAMING_FIELDS;
    if (fits || isRow || namesRecord || showing.places.kept.has(name)) {
      if (!isRow) showing.left -= LINE_COST;
      pieces.push({
        kind: "entry",
        from,
        key: key && truncate(key, LONGEST_KEY),
        value: showAt(child, { path: childPath, level: level + 1, isRow: !!columns }, showing),
        marked: showing.places.marked.has(name),
      });
    } else {
      const last = pieces.at(-1);
      if (last?.kind === "gap") last.to = from + 1;
      else pieces.push({ kind: "gap", from, to: from + 1 });
    }
  }
  return { kind: Array.isArray(value) ? "list" : "fields", path, columns, pieces };
}

export interface Preview {
  shown: Shown;
  /** Marks whose quote is not in the value. */
  unplaced: Mark[];
}

/** The start of a value, in about `allowance` characters, and every marked place in it. */
export function showValue(value: Json, allowance: number, marks: readonly Mark[] = []): Preview {
  const places = locateMarks(value, marks);
  const shown = showAt(value, { path: [], level: 0 }, { left: allowance, marks, places });
  return { shown, unplaced: places.unplaced };
}

/** The start of what a gap left out. Null if the path leads nowhere. */
export function showRange(root: Json, path: Path, range: Range, allowance: number): Shown | null {
  let value = root;
  for (const index of path) {
    const entry = entriesOf(asData(value))?.[index];
    if (!entry) return null;
    value = entry[1];
  }
  const showing = { left: allowance, marks: [], places: locateMarks(null, []) };
  return showAt(value, { path, level: 0, range }, showing);
}
