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

export const MAPPABLE_FIELDS = {
  tool: "Tool",
  timestamp: "Time",
  customer: "Customer",
  user: "User",
  client: "Client",
  user_query: "Ask",
  arguments: "Arguments",
  response: "Response",
  status: "Status",
  error: "Error",
  outcome_id: "Outcome id",
  session_id: "Session",
  server: "Server",
  duration_ms: "Duration in ms",
  id: "Call id",
} as const;
export type MappableField = keyof typeof MAPPABLE_FIELDS;

/** For a field of a call: the column, dotted path or span attribute that holds it. */
export type FieldMapping = Partial<Record<MappableField, string>>;
