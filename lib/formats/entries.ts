import type { Call } from "@/lib/model/call";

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
}

export interface ReadEntry extends Position {
  call: IncomingCall;
  size: number;
}

/** What every reader yields, one for each record. */
export type Entry = ReadEntry | Rejection;
