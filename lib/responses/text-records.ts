import type { JsonObject } from "@/lib/util/json";

const TEXT_REACH = 50_000;
const MAX_LINE = 500;

export const BULLET = /^(?:[-*•]|\d{1,3}[.)]|\[(?:FILE|DIR)\])\s+/;
const LABELLED = /^(\p{L}[\p{L}\p{N} _-]{0,30})(?::(?=\s|$)|：)\s*(.*)$/u;
const BARE_NAME = /^[\w./-]+$/;
/** "orders (table): one row an order". */
const NAME_THEN_REST = /^(.{1,100}?)(?:\s+\(([^)]*)\))?(?:(?::|\s[-–—])\s+(.*))?$/;
export const TABLE_RULE = /^[\s|:+-]*[-+][\s|:+-]*$/;

/** The first lines of a text, without emphasis. */
export function linesOf(text: string): string[] {
  const read = text.slice(0, TEXT_REACH);
  const hasEmphasis = read.includes("**") || read.includes("`");
  return read.split("\n").map((whole) => {
    const line = whole.slice(0, MAX_LINE);
    return (hasEmphasis ? line.replace(/\*\*|(?<!`)`(?!`)/g, "") : line).trimEnd();
  });
}

/** The label and value of a line such as "- Status: open". */
export function labelled(line: string): [label: string, value: string] | null {
  const found = /[:：]/.test(line) && LABELLED.exec(line.trimStart().replace(BULLET, ""));
  if (!found) return null;
  const value = found[2] ?? "";
  return [found[1] ?? "", /^(["']).*\1$/.test(value) ? value.slice(1, -1) : value];
}

/** The records in YAML, "Label: value" lines, bullet lists and tables. Sentences hold none. */
export function recordsInText(text: string): JsonObject[] {
  const lines = linesOf(text);
  const filled = lines.filter(Boolean);
  if (filled.length > 1 && filled.every((line) => BARE_NAME.test(line))) {
    return filled.map((name) => ({ name }));
  }
  return [...tableRows(lines), ...labelledBlocks(lines)];
}

function cellsOf(line: string): string[] {
  return line
    .trim()
    .replace(/^\||\|$/g, "")
    .split("|")
    .map((cell) => cell.trim());
}

function tableRows(lines: string[]): JsonObject[] {
  const rows: JsonObject[] = [];
  let header: string[] | null = null;
  for (const [index, line] of lines.entries()) {
    if (!line.includes("|")) header = null;
    else if (/^[\s|:+-]+$/.test(line)) header = cellsOf(lines[index - 1] ?? "");
    else if (header) {
      const cells = cellsOf(line);
      rows.push(Object.fromEntries(header.map((key, column) => [key, cells[column] ?? ""])));
    }
  }
  return rows;
}

const indentOf = (line: string) => line.length - line.trimStart().length;

/** A label with nothing after it is blank, unless its value is on the lines below. */
function valueBelow(lines: string[], index: number): string {
  const next = lines[index + 1] || lines[index + 2] || "";
  const isIndented = indentOf(next) > indentOf(lines[index] ?? "");
  return isIndented || !labelled(next) ? next.trim() : "";
}

function itemOf(line: string): Map<string, string> {
  const [, name, type, description] = NAME_THEN_REST.exec(line.trim().replace(BULLET, "")) ?? [];
  const entries = Object.entries({ name, type, description });
  return new Map(entries.filter((entry): entry is [string, string] => Boolean(entry[1])));
}

function labelledBlocks(lines: string[]): JsonObject[] {
  const blocks: Map<string, string>[] = [];
  let block = new Map<string, string>();
  const begin = (fields = new Map<string, string>()) => {
    block = fields;
    blocks.push(block);
  };
  begin();

  for (const [index, line] of lines.entries()) {
    const isItem = BULLET.test(line.trimStart());
    const entry = labelled(line);
    if (!entry) {
      if (isItem) begin(itemOf(line));
      else if (block.size > (line === "" ? 1 : 0)) begin();
      continue;
    }
    const [label, value] = entry;
    const namesAnother = isItem && /^(name|id|title|key)$/i.test(label) && block.has("name");
    if (block.has(label) || namesAnother) begin();
    block.set(label, value || valueBelow(lines, index));
    // "- sales_daily: one row a day" is as likely a name as a label.
    if (isItem && /[_\d]/.test(label)) blocks.push(itemOf(line));
  }
  return blocks.filter((fields) => fields.size > 0).map((fields) => Object.fromEntries(fields));
}
