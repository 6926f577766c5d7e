import type { Call } from "./call";
import type { Json } from "./json";

export type OutputKind =
  /** Has content, and is none of the below. */
  | "answer"
  /** No rows, no text, or a "no results" or "not found": possibly the true answer. */
  | "empty"
  /** A failure, whether the status says so or only the prose. */
  | "error"
  /** Replaced by the client's notice that it was too large. */
  | "lost"
  /** Not in the trace, and its shape says neither empty nor error; or not given yet. */
  | "unseen";

export type FailureCause =
  | "timeout"
  | "rate_limit"
  /** A 5xx, a dropped connection, a back end that is down. */
  | "unavailable"
  /** An exception or other breakage inside the tool. */
  | "crash"
  | "invalid_arguments"
  | "unknown_tool"
  | "not_found"
  /** The server, or a service behind it, would not let the caller in. */
  | "access_denied"
  /** The tool worked, and a rule of the business said no. */
  | "refused"
  | "other";

/** What a call's output amounts to, whatever its status claims. */
export interface Reading {
  kind: OutputKind;
  /** The output as text, out of any MCP envelope; for a failure, its message. */
  text: string;
  /** The output as data, where it is JSON or text that holds JSON; else null. */
  data: Json;
  /** The mark, verbatim, by which a logger or client said that it cut the output. */
  cutMark: string | null;
  /** Why an `error` failed. An `empty` that says "not found" has the cause `not_found`. */
  cause: FailureCause | null;
  /** The tool paused to ask for more input, so its output is `unseen`. */
  awaitsInput: boolean;
}

export interface ReadCall extends Call {
  reading: Reading;
}
