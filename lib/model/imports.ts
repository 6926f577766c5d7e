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

export interface IngestCounts {
  accepted: number;
  duplicates: number;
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
