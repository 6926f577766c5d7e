import type { AddedValues } from "../agent/parameters";
import type { JsonObject } from "../json";
import type { Tool } from "../wire/protocol";
import type { Filter } from "./filters";

export interface Identity {
  /** The tenant. */
  customer?: string;
  /** The person. */
  user?: string;
  /** The agent program, if you know it better than the protocol does. */
  client?: string;
}

/** One call, as `POST /api/v1/traces` takes it. */
export interface CallRecord extends Identity, AddedValues {
  id: string;
  timestamp: string;
  duration_ms: number;
  server?: string;
  server_version?: string;
  tool: string;
  session_id?: string;
  arguments?: unknown;
  response?: unknown;
  status: "ok" | "error" | "cancelled";
  error?: unknown;
  filters?: Filter[];
  summary_only?: boolean;
  row_count?: number;
  response_bytes?: number;
  error_type?: string;
  metadata?: JsonObject;
}

export interface Catalogue {
  server?: string;
  tools: Tool[];
}
