import { REPORT_PROBLEM } from "../agent/report-problem";
import { objectOf, stringify, withoutUndefined } from "../json";
import { asksForSummary, filtersOf } from "./filters";
import type { CallRecord } from "./payloads";
import { rowsOf, textIn } from "./rows";

/** The first that matches wins. */
const ERROR_TYPES: [type: string, wording: RegExp][] = [
  ["unknown_tool", /unknown tool|\btool \S+ not found|-32601/i],
  ["internal_error", /output validation/i],
  ["invalid_arguments", /invalid (arguments|params|input)|validation|-32602/i],
  ["rate_limit", /rate.?limit|too many requests/i],
  ["timeout", /timed? ?out|deadline exceeded/i],
  ["access_denied", /unauthori[sz]ed|forbidden|(access|permission) denied/i],
  [
    "service_unavailable",
    /unavailable|bad gateway|econn(refused|reset)|connection (closed|refused)/i,
  ],
  ["not_found", /not found|no such|does not exist/i],
  ["internal_error", /internal (server )?error|-32603/i],
];

export function errorTypeOf({ error, response }: Pick<CallRecord, "error" | "response">): string {
  const { code = "", message = "" } = objectOf(error);
  const said = `${code} ${message} ${textIn(objectOf(response))}`;
  return ERROR_TYPES.find(([, wording]) => wording.test(said))?.[0] ?? "tool_error";
}

/** A call that was cancelled has no error type, unless its client gave up for want of an answer. */
export function errorTypeFor(
  status: CallRecord["status"],
  record: Pick<CallRecord, "error" | "response">,
): string | undefined {
  if (status === "ok") return undefined;
  const type = errorTypeOf(record);
  return status === "error" || type === "timeout" ? type : undefined;
}

/** The record with its response and error replaced by their shape. */
export function withOutputShape(record: CallRecord): CallRecord {
  const { response, error: _, ...rest } = record;
  return withoutUndefined({
    ...rest,
    row_count: record.status === "ok" ? rowsOf(objectOf(response))?.length : undefined,
    response_bytes: response === undefined ? undefined : Buffer.byteLength(stringify(response)),
    error_type: errorTypeFor(record.status, record),
  });
}

/** The record with no value from its arguments, response or error. */
export function shapeOnly(record: CallRecord): CallRecord {
  const { arguments: sent, ...rest } = withOutputShape(record);
  if (record.tool === REPORT_PROBLEM.name) {
    const { category, tool } = objectOf(sent);
    return { ...rest, arguments: withoutUndefined({ category, tool }) };
  }
  const filters = filtersOf(sent);
  return withoutUndefined({
    ...rest,
    filters: filters.length > 0 ? filters : undefined,
    summary_only: asksForSummary(sent) || undefined,
  });
}
