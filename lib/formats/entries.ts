import type { Call } from "@/lib/model/call";
import type { JsonObject } from "@/lib/model/json";
import type { Span } from "./spans/span";

/** A call as it was sent. Ingestion supplies a missing id or time. */
export type IncomingCall = Omit<Call, "id" | "timestamp"> & {
  id: string | null;
  timestamp: Date | null;
};

/** Where a record stands in its file or request. `index` counts from 0 and `line` from 1. */
export interface Position {
  index: number;
  line: number;
}

export interface Rejection extends Position {
  reason: string;
  source?: JsonObject;
}

export type ReadEntry = Position & {
  size: number;
  /** The record as it was written, which is what a mapping looks into. */
  source: JsonObject;
} & ({ call: IncomingCall } | { span: Span });

/** A line of one of our own exports that is no call. */
export interface KeptEntry extends Position {
  kept: JsonObject;
}

/** What every reader yields, one for each record. */
export type Entry = ReadEntry | KeptEntry | Rejection;
