import { createHash } from "node:crypto";
import type { AddedValues, ParameterName } from "../agent/parameters";
import { isObject, objectOf, textOf, withoutUndefined } from "../json";
import type { ServerInfo } from "../wire/protocol";
import { isCancellation } from "./cancellation";
import type { CallRecord, Identity } from "./payloads";
import { shapeOnly } from "./shape";

export interface StartedCall {
  id: string;
  startedAt: number;
  tool: string;
  client?: string;
  sessionId?: string;
  /** The tool's own. */
  arguments: unknown;
  added: AddedValues;
  owned: readonly ParameterName[];
}

export interface Ending {
  endedAt: number;
  server: ServerInfo;
  result?: unknown;
  error?: unknown;
  /** Set where the error itself does not show it. */
  isCancelled?: boolean;
}

export interface Privacy {
  sendAsk?: boolean;
  shapeOnly?: boolean;
}

function statusOf({ result, error, isCancelled }: Ending): CallRecord["status"] {
  if (isCancelled || isCancellation(error)) return "cancelled";
  return error !== undefined || objectOf(result).isError === true ? "error" : "ok";
}

export function buildRecord(call: StartedCall, ending: Ending, privacy: Privacy): CallRecord {
  const whole = withoutUndefined<CallRecord>({
    id: call.id,
    timestamp: new Date(call.startedAt).toISOString(),
    duration_ms: Math.max(0, ending.endedAt - call.startedAt),
    server: ending.server.name,
    server_version: ending.server.version,
    tool: call.tool,
    client: call.client,
    session_id: call.sessionId,
    ...call.added,
    ...marksForOwned(call),
    arguments: call.arguments,
    response: ending.result,
    status: statusOf(ending),
    error: ending.error,
  });
  const record = privacy.sendAsk === false ? withoutAsk(whole) : whole;
  return privacy.shapeOnly ? shapeOnly(record) : record;
}

/**
 * The dashboard looks in `arguments` for a field that the record lacks, and a tool's own
 * `outcome_id` would then split conversations. A tool's own `user_query` is still the ask.
 */
function marksForOwned({ owned, arguments: sent }: StartedCall): AddedValues {
  const names = owned.filter((name) => name !== "user_query" && name in objectOf(sent));
  return Object.fromEntries(names.map((name) => [name, OMITTED]));
}

const OMITTED = "[omitted]";

/** The rationale quotes the ask, and `outcome_id` sums it up, so they cannot stay either. */
function withoutAsk(record: CallRecord): CallRecord {
  const dropAsk = { user_query: undefined, query_intent: undefined };
  const { outcome_id: outcomeId, rationale, arguments: sent } = record;
  return withoutUndefined({
    ...record,
    ...dropAsk,
    rationale: rationale === OMITTED ? rationale : undefined,
    outcome_id: outcomeId && outcomeId !== OMITTED ? fingerprint(outcomeId) : outcomeId,
    arguments: isObject(sent) ? withoutUndefined({ ...sent, ...dropAsk }) : sent,
  });
}

export function fingerprint(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

/** Only the three known fields, so that a callback which returns a whole account leaks nothing. */
export function identityOf(value: unknown): Identity {
  const { customer, user, client } = objectOf(value);
  const name = (given: unknown) => textOf(typeof given === "number" ? String(given) : given);
  return withoutUndefined({ customer: name(customer), user: name(user), client: name(client) });
}
