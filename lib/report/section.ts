import type { Database } from "@/db/client";
import type { Summary } from "@/lib/counts/summary";
import type { ProjectScope } from "@/lib/filters/filter-sql";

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
