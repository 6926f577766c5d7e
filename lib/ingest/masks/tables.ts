import type { Finding } from "./marks";
import { endOfLine } from "./written-values";

/** Says what takes the place of a cell under a heading, or null if it stays. */
export type CellMasker = (heading: string) => ((cell: string) => string | null) | null;

const DELIMITERS = ["|", "\t", ",", ";"];
const HEADING = /^(?:[\p{L}_][\p{L}\d_ .()/-]{0,59})?$/u;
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
  // A comma before a space belongs to prose or to code.
  if (!delimiter || /, |[,;]\s*$/.test(line)) return null;
  const headings = cellsOf(line, delimiter).map(({ start, end }) => line.slice(start, end));
  if (!headings.every((heading) => HEADING.test(heading))) return null;
  return { delimiter, maskers: headings.map((heading) => (heading ? maskerFor(heading) : null)) };
}

/** Cells of CSV, TSV, Markdown and SQL clients' tables, by the headings of their columns. */
export function findCells(text: string, maskerFor: CellMasker): Finding[] {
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
