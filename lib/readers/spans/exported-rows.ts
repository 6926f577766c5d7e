import { decoded, lookUp, objectIn, scalarText, unpacked } from "@/lib/readers/look-up";
import { snakeCase, withNativeNames } from "@/lib/readers/native/field-names";
import { parseTimestamp } from "@/lib/readers/timestamp";
import { isJsonObject, type Json, type JsonObject } from "@/lib/util/json";
import { askInInput, inheritedFrom, type SpanDraft } from "./span";

export const EXPORT_COLUMNS = ["span_id", "root_span_id", "trace_id", "parent_observation_id"];

const LANGFUSE_TYPES =
  /^(SPAN|EVENT|GENERATION|AGENT|TOOL|CHAIN|RETRIEVER|EVALUATOR|EMBEDDING|GUARDRAIL)$/;
/** Stands in for the trace itself, which is above all its observations. */
const TRACE_ROOT = "trace";

/** Langfuse's downloads encode a value once or twice. */
const plain = (given: Json = null) =>
  unpacked(typeof given === "string" && given.startsWith('"') ? decoded(given) : given);

const NAMES_READ = [
  ...EXPORT_COLUMNS,
  ...["span_parents", "start_time", "end_time", "status_message", "user_id", "session_id"],
];
const BY_LETTERS = new Map(NAMES_READ.map((name) => [name.replaceAll("_", ""), name]));

/** A heading in one case, such as TRACEID, no longer shows where its words part. */
export function exportName(name: string): string {
  return BY_LETTERS.get(name.toLowerCase()) ?? snakeCase(name);
}

function withSnakeCaseNames(row: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(row).map(([name, value]) => [exportName(name), plain(value)]),
  );
}

function millisecondsBetween(start: Json = null, end: Json = null): number | null {
  const [from, until] = [start, end].map((time) => parseTimestamp(scalarText(time)));
  return from && until && until >= from ? until.getTime() - from.getTime() : null;
}

/** Who it was for is the logger's to say, in the metadata. */
function contentOf(tool: Json, { input = null, output = null, metadata }: JsonObject): JsonObject {
  const named = withNativeNames(objectIn(metadata));
  const context = inheritedFrom(named);
  if (tool === null) return { user_query: askInInput(input), ...context };

  // LangSmith's instrumentation wraps the arguments once more.
  const isWrapped =
    isJsonObject(input) && Object.keys(input).length === 1 && isJsonObject(input.input);
  const server = typeof named.server === "string" ? named.server : null;
  return {
    ...context,
    tool,
    server,
    arguments: isWrapped ? (input.input ?? null) : input,
    response: output,
  };
}

function braintrustSpan(source: JsonObject, row: JsonObject): SpanDraft {
  const attribute = (name: string) =>
    lookUp(source, `span_attributes.${name}`) ?? lookUp(row, `span_attributes.${name}`);
  const isTool = attribute("type") === "tool" && attribute("purpose") !== "scorer";
  const tool = withNativeNames(objectIn(row.metadata)).tool ?? (isTool ? attribute("name") : null);
  const [start, end] = [lookUp(source, "metrics.start"), lookUp(source, "metrics.end")];
  return {
    traceId: row.root_span_id ?? null,
    spanId: row.span_id ?? null,
    parentId: [row.span_parents].flat()[0] ?? null,
    version: row.xact_id,
    emitter: "Braintrust export",
    record: {
      ...contentOf(isTool || row.output !== undefined ? tool : null, row),
      timestamp: start ?? row.created ?? null,
      duration_ms: millisecondsBetween(start, end),
      status: row.error ? "error" : "ok",
      error: row.error ?? null,
    },
    source,
  };
}

function langfuseSpan(source: JsonObject, row: JsonObject): SpanDraft {
  const hasFailed = row.level === "ERROR";
  return {
    traceId: row.trace_id ?? null,
    spanId: row.id ?? null,
    parentId: row.parent_observation_id || TRACE_ROOT,
    emitter: "Langfuse export",
    record: {
      ...contentOf(row.type === "TOOL" ? (row.name ?? null) : null, row),
      ...inheritedFrom({ user: row.user_id || null, session_id: row.session_id || null }),
      timestamp: row.start_time ?? null,
      duration_ms: millisecondsBetween(row.start_time, row.end_time),
      status: hasFailed ? "error" : "ok",
      error: hasFailed ? (row.status_message ?? null) : null,
    },
    source,
  };
}

function langfuseTrace(trace: JsonObject, observations: readonly Json[]): SpanDraft[] {
  const row = withSnakeCaseNames(trace);
  const root = {
    ...langfuseSpan(trace, row),
    traceId: row.id ?? null,
    spanId: TRACE_ROOT,
    parentId: null,
  };
  return [
    root,
    ...observations
      .filter(isJsonObject)
      .map((each) => langfuseSpan(each, { trace_id: root.traceId, ...withSnakeCaseNames(each) })),
  ];
}

/** The spans in a record of a Braintrust or Langfuse export. Null for any other record. */
export function exportedSpans(record: JsonObject): SpanDraft[] | null {
  const { trace, observations } = record;
  if (Array.isArray(observations))
    return langfuseTrace(isJsonObject(trace) ? trace : record, observations);

  const row = withSnakeCaseNames(record);
  if (row.span_id && row.root_span_id) return [braintrustSpan(record, row)];
  const isObservation =
    row.trace_id && typeof row.type === "string" && LANGFUSE_TYPES.test(row.type);
  return isObservation ? [langfuseSpan(record, row)] : null;
}
