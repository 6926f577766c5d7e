import type { Database } from "@/db/client";
import { failureShape } from "@/lib/counts/failure-shape";
import { satisfaction } from "@/lib/counts/rates";
import type { Summary } from "@/lib/counts/summary";
import type { Tally } from "@/lib/counts/tally";
import {
  describeShape,
  describeUnstaged,
  formatSatisfaction,
  formatShare,
} from "@/lib/counts/wording";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { formatCount, NO_VALUE } from "@/lib/util/format";

/** A share from 0 to 1, which a page also draws as a bar. */
export interface ShareCell {
  text: string;
  share: number;
}

export type Cell = string | ShareCell;

export interface Column {
  heading: string;
  numeric?: boolean;
}

/** One finding, in plain text, so that the terminal and the page say the same. */
export interface Section {
  title: string;
  /** The first is the answer. The rest qualify it. */
  sentences: string[];
  table?: { columns: Column[]; rows: Cell[][] };
}

export interface Report {
  title: string;
  scope: string;
  sections: Section[];
}

export interface ReportSubject {
  db: Database;
  project: ProjectScope;
  summary: Summary;
}

/** Null when it has nothing to say. */
export type SectionWriter = (subject: ReportSubject) => Promise<Section | null> | Section | null;

/** The rows of a table. The dashboard has the rest. */
export const TOP_ROWS = 10;

export function textOf(cell: Cell): string {
  return typeof cell === "string" ? cell : cell.text;
}

export const figure = (heading: string): Column => ({ heading, numeric: true });

export function shareCell(count: number, total: number): Cell {
  return total === 0 ? NO_VALUE : { text: formatShare(count, total), share: count / total };
}

function satisfactionCell(tally: Tally): Cell {
  if (satisfaction(tally) === null) return NO_VALUE;
  return `${formatSatisfaction(tally)} of ${formatCount(tally.measurable)}`;
}

export const TALLY_COLUMNS: Column[] = [
  figure("Conversations"),
  figure("Satisfied"),
  figure("Failed"),
  figure("Likely failed"),
  { heading: "Failures" },
];

export function tallyCells(tally: Tally): Cell[] {
  return [
    formatCount(tally.conversations),
    satisfactionCell(tally),
    formatCount(tally.fail),
    formatCount(tally.likely_failed),
    describeShape(failureShape(tally)) ?? describeUnstaged(tally).toLowerCase(),
  ];
}

/** Says that a table was cut, if it was. */
export function cutNotice(total: number, things: string): string[] {
  return total > TOP_ROWS
    ? [`These are the first ${TOP_ROWS} of ${formatCount(total)} ${things}.`]
    : [];
}
