import { formatCount } from "./format";
import { plural } from "./text";

/** Records of one file that were rejected for the same kind of reason. */
export interface RejectionGroup {
  /** That of the first. */
  reason: string;
  count: number;
  /** Of the first few. */
  lines: number[];
}

/** What was left open by the records that were kept. Each count is of records. */
export interface Doubts {
  /** The first few status words that were not understood. */
  unknownStatuses: string[];
  withUnknownStatus: number;
  untimed: number;
  /** Paths in the untimed records that hold something like a time. */
  timeLikePaths: string[];
  zoneless: number;
  /** The zone that those were read in. Null when nobody chose one. */
  timeZone: string | null;
  /** Mapped fields that some record had of its own. */
  ownFields: string[];
  /** Duplicates that say something else than the stored call does. */
  contradicting: number;
}

export interface IngestCounts {
  accepted: number;
  duplicates: number;
  /** Those of the duplicates that added to the stored call. */
  updated: number;
  rejected: number;
  /** Spans that are no tool call. */
  ignored: number;
}

export interface ImportResult extends IngestCounts {
  rejections: RejectionGroup[];
}

export function describeCounts({ accepted, duplicates, rejected, ignored }: IngestCounts): string {
  const parts = [`${plural(accepted, "call")} added`];
  if (duplicates > 0) parts.push(plural(duplicates, "duplicate"));
  if (rejected > 0) parts.push(`${formatCount(rejected)} rejected`);
  if (ignored > 0) parts.push(`${plural(ignored, "span")} without a tool call ignored`);
  return parts.join(", ");
}
