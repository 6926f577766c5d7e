import { formatCount } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import type { Doubts } from "./doubts";

/** Records of one file that were rejected for the same kind of reason. */
export interface RejectionGroup {
  /** That of the first. */
  reason: string;
  count: number;
  /** Of the first few. */
  lines: number[];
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
  importId: string;
  rejections: RejectionGroup[];
  doubts: Doubts;
}

export function describeDuplicates({ duplicates, updated }: IngestCounts): string {
  return (
    plural(duplicates, "duplicate") + (updated > 0 ? ` (${formatCount(updated)} updated)` : "")
  );
}

export function describeCounts(counts: IngestCounts): string {
  const { accepted, duplicates, rejected, ignored } = counts;
  const parts = [`${plural(accepted, "call")} added`];
  if (duplicates > 0) parts.push(describeDuplicates(counts));
  if (rejected > 0) parts.push(`${formatCount(rejected)} rejected`);
  if (ignored > 0) parts.push(`${plural(ignored, "span")} without a tool call ignored`);
  return parts.join(", ");
}
