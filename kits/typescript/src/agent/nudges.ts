import { isObject, type JsonObject, listOf, objectOf, textOf } from "../json";
import { rowsOf } from "../records/rows";
import { declares, isClosed, partsOf } from "./schemas";

// Facts only: clients take a command in a result for prompt injection, and refuse it.
export const NUDGES = {
  empty: "This result is empty. This server's report_problem tool takes reports of missing data.",
  deep_pagination:
    "This result is several pages deep. This server's report_problem tool takes reports of excessive paging.",
  missing_content:
    "This result has blank content. This server's report_problem tool takes reports of missing data.",
  always: "This server's report_problem tool takes reports of problems with its tools.",
} as const;

export type NudgeKind = keyof typeof NUDGES;

const DEEP_PAGE = 4;
const NOTE_FIELD = "server_note";
const CONTENT_FIELD = /^(description|content|text|body|summary|definition)$/i;
const CURSOR_ARGUMENT = /^(\w*cursor|(next_?)?page_?token|next_?token|continuation_?token)$/i;

export interface NudgeInput {
  arguments: unknown;
  result: JsonObject;
  /** How many calls in a row, this one included, have followed a cursor. */
  cursorsFollowed?: number;
}

/** The first kind that is switched on and applies. An error gets none. */
export function chooseNudge(kinds: readonly NudgeKind[], call: NudgeInput): NudgeKind | null {
  if (kinds.length === 0 || call.result.isError === true) return null;
  const rows = rowsOf(call.result);
  const applies: Record<NudgeKind, boolean> = {
    empty: rows?.length === 0,
    deep_pagination: pageNumber(call) >= DEEP_PAGE,
    missing_content: rows !== null && rows.length > 0 && rows.every(lacksContent),
    always: true,
  };
  const inOrder = Object.keys(NUDGES) as NudgeKind[];
  return inOrder.find((kind) => kinds.includes(kind) && applies[kind]) ?? null;
}

export function followsCursor(sent: unknown): boolean {
  const entries = Object.entries(objectOf(sent));
  return entries.some(([name, value]) => CURSOR_ARGUMENT.test(name) && textOf(value));
}

function pageNumber({ arguments: sent, cursorsFollowed = 0 }: NudgeInput): number {
  const numberAt = (name: RegExp) => {
    const value = Object.entries(objectOf(sent)).find(([key]) => name.test(key))?.[1];
    return typeof value === "number" ? value : 0;
  };
  const size = numberAt(/^(limit|take|page_?size|per_?page)$/i);
  const pagesSkipped = size > 0 ? Math.floor(numberAt(/^(offset|skip)$/i) / size) : 0;
  return Math.max(numberAt(/^page(_?number)?$/i), pagesSkipped + 1, cursorsFollowed + 1);
}

function lacksContent(row: unknown): boolean {
  const fields = Object.entries(objectOf(row)).filter(([name]) => CONTENT_FIELD.test(name));
  const isBlank = (value: unknown) =>
    value === null || (typeof value === "string" && !value.trim());
  return fields.length > 0 && fields.every(([, value]) => isBlank(value));
}

/**
 * Adds the note as a last text block. Some clients show the agent only `structuredContent`, so it
 * goes there too, if the tool's definition is known and its output schema has room for it.
 */
export function addNudge(result: JsonObject, kind: NudgeKind, tool?: JsonObject): JsonObject {
  const text = NUDGES[kind];
  const nudged = { ...result, content: [...listOf(result.content), { type: "text", text }] };
  const structured = result.structuredContent;
  if (!tool || !isObject(structured) || NOTE_FIELD in structured) return nudged;

  const schema = objectOf(tool.outputSchema);
  if (partsOf(schema).some(isClosed) || declares(schema, NOTE_FIELD)) return nudged;
  return { ...nudged, structuredContent: { ...structured, [NOTE_FIELD]: text } };
}
