import { endOf, type Finding, matchAt } from "./marks";
import { endOfLine } from "./written-values";

/** Says what takes the place of a cell under a heading, or null if it stays. */
export type CellMasker = (heading: string) => ((cell: string) => string | null) | null;

const DELIMITERS = ["|", "\t", ",", ";"];
const HEADING = /^(?:[\p{L}_][\p{L}\d_ .()/-]{0,59})?$/u;
/** A comma before a space or at the end, or a sign that no heading has. */
const PROSE_OR_CODE = /[:=<>[{#']|, |[,;]\s*$/;
const RULE = /^[\s|:+=-]+$/;
const MAX_HEADER = 2_000;

function cellsOf(line: string, delimiter: string): Finding[] {
  const cells: Finding[] = [];
  let isQuoted = false;
  let start = 0;
  for (let at = 0; at <= line.length; at++) {
    if (line[at] === '"') isQuoted = !isQuoted;
    if (at < line.length && (isQuoted || line[at] !== delimiter)) continue;
    let end = at;
    while (start < end && ' "`*'.includes(line[start] ?? "")) start++;
    while (start < end && ' "`*\r'.includes(line[end - 1] ?? "")) end--;
    cells.push({ start, end });
    start = at + 1;
  }
  return cells;
}

function headerIn(line: string, maskerFor: CellMasker) {
  const delimiter = line.length < MAX_HEADER && DELIMITERS.find((each) => line.includes(each));
  if (!delimiter || PROSE_OR_CODE.test(line)) return null;
  const headings = cellsOf(line, delimiter).map(({ start, end }) => line.slice(start, end));
  if (!headings.every((heading) => HEADING.test(heading))) return null;
  return { delimiter, maskers: headings.map((heading) => (heading ? maskerFor(heading) : null)) };
}

function findInLines(text: string, maskerFor: CellMasker): Finding[] {
  const findings: Finding[] = [];
  let table: ReturnType<typeof headerIn> = null;
  for (let from = 0, to = 0; from < text.length; from = to + 1) {
    to = endOfLine(text, from);
    const line = text.slice(from, to);
    if (table && RULE.test(line)) continue;
    const cells: Finding[] = table ? cellsOf(line, table.delimiter) : [];
    if (!table || cells.length !== table.maskers.length) {
      table = to < text.length ? headerIn(line, maskerFor) : null;
      continue;
    }
    for (const [column, { start, end }] of cells.entries()) {
      const mark = end > start && table.maskers[column]?.(line.slice(start, end));
      if (mark) findings.push({ start: from + start, end: from + end, mark });
    }
  }
  return findings;
}

const INSERT = /\(([\w\s,"`[\]]{1,2000})\)\s{0,40}VALUES\s{0,40}\(/gi;
const INSERTED =
  /\s*(?:'(?<text>(?:[^']|''){0,4000})'|(?<bare>[^'(),\s]{1,200})|\w{1,40}\([^()]{0,200}\))\s*(?:,|(?<last>\))(?:\s*,\s*\()?)/dy;

function findInInserts(text: string, maskerFor: CellMasker): Finding[] {
  const findings: Finding[] = [];
  for (let insert = matchAt(text, INSERT, 0); insert; ) {
    const maskers = (insert[1] ?? "").split(",").map((name) => maskerFor(name.replace(/\W/g, "")));
    let at = endOf(insert);
    let column = 0;
    for (let cell = matchAt(text, INSERTED, at); cell; cell = matchAt(text, INSERTED, at)) {
      const [start = 0, end = 0] = cell.indices?.groups?.text ?? cell.indices?.groups?.bare ?? [];
      const mark = end > start && maskers[column]?.(text.slice(start, end));
      if (mark) findings.push({ start, end, mark });
      column = cell.groups?.last ? 0 : column + 1;
      at = endOf(cell);
    }
    insert = matchAt(text, INSERT, at);
  }
  return findings;
}

/** Cells of CSV, TSV, Markdown, SQL clients' tables and SQL's inserts, by their columns' names. */
export function findCells(text: string, maskerFor: CellMasker): Finding[] {
  const inLines = text.includes("\n") ? findInLines(text, maskerFor) : [];
  return inLines.concat(findInInserts(text, maskerFor));
}
