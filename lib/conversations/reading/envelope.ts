import {
  isJsonObject,
  type Json,
  type JsonObject,
  parseJson,
  stringifyJson,
} from "@/lib/model/json";

/** An output without its wrapping. */
export interface Contents {
  text: string;
  data: Json;
  /** The envelope says that this is a failure. */
  flagged: boolean;
  awaitsInput: boolean;
}

const NOTHING: Contents = { text: "", data: null, flagged: false, awaitsInput: false };

/** Loggers stringify results that hold stringified results, but never this many times. */
const MAX_WRAPPINGS = 5;

const BLOCK_TYPES = new Set(["text", "image", "audio", "resource", "resource_link"]);
const FENCE = "```";

/** Takes an output out of JSON-RPC, an MCP result, content blocks and JSON held in a string. */
export function unwrap(value: Json, depth = 0): Contents {
  if (value === null) return NOTHING;
  if (typeof value === "string") return unwrapText(value, depth);
  return unwrapEnvelope(value, depth) ?? { ...NOTHING, text: stringifyJson(value), data: value };
}

function unwrapText(text: string, depth: number): Contents {
  const data = jsonIn(text);
  return unwrapEnvelope(data, depth) ?? { ...NOTHING, text, data };
}

function unwrapEnvelope(value: Json, depth: number): Contents | null {
  if (depth >= MAX_WRAPPINGS) return null;
  if (isBlockList(value) && value.length > 0) return unwrapBlocks(value, depth + 1);
  if (!isJsonObject(value)) return null;

  if (isBlock(value) && Object.keys(value).length === 2) return unwrapBlocks([value], depth + 1);
  if ("jsonrpc" in value) {
    if (value.error) return { ...unwrap(value.error, depth + 1), flagged: true };
    if (value.result !== undefined) return unwrap(value.result, depth + 1);
  }
  if (asksForInput(value)) {
    return { ...NOTHING, text: stringifyJson(value), data: value, awaitsInput: true };
  }
  return unwrapResult(value, depth + 1);
}

function asksForInput(result: JsonObject): boolean {
  const { status } = isJsonObject(result.task) ? result.task : { status: null };
  return result.resultType === "input_required" || status === "input_required";
}

const RESULT_KEYS = /^(content|structured_?content|is_?error|_?meta|result_?type)$/i;

function unwrapResult(result: JsonObject, depth: number): Contents | null {
  const { content = null } = result;
  const structured = result.structuredContent ?? result.structured_content ?? null;
  // A record may have a `content` field of its own, as a page or a message does.
  const keys = Object.keys(result);
  const onlyResultKeys = keys.length > 0 && keys.every((key) => RESULT_KEYS.test(key));
  const hasBlocks = isBlockList(content) && content.length > 0;
  const isFlagged = result.isError === true || result.is_error === true;
  if (!onlyResultKeys && !(hasBlocks && (isFlagged || structured !== null))) return null;

  const shown = Array.isArray(content) && content.length === 0 ? NOTHING : unwrap(content, depth);
  const flagged = shown.flagged || isFlagged;
  if (structured === null) return { ...shown, flagged };
  return { ...shown, text: shown.text || stringifyJson(structured), data: structured, flagged };
}

function isBlock(value: Json): value is JsonObject {
  if (!isJsonObject(value) || typeof value.type !== "string") return false;
  const hasBody = ["text", "data", "source", "resource", "uri"].some((key) => key in value);
  return BLOCK_TYPES.has(value.type) && hasBody;
}

function isBlockList(value: Json): value is JsonObject[] {
  return Array.isArray(value) && value.every(isBlock);
}

function unwrapBlocks(blocks: JsonObject[], depth: number): Contents {
  const parts = blocks.map((block) => unwrapText(textOfBlock(block), depth));
  if (parts.length === 1 && parts[0]) return parts[0];

  // Some servers send a list as a block an item; others, a sentence and then the data.
  const data = parts.flatMap((part) => (part.data === null ? [] : [part.data]));
  return {
    ...NOTHING,
    text: parts.map((part) => part.text).join("\n"),
    data: data.length > 1 ? data : (data[0] ?? null),
  };
}

/** A binary block is named, so that base64 never reaches a reader or a search. */
function textOfBlock(block: JsonObject): string {
  const body = isJsonObject(block.resource) ? block.resource : block;
  if (typeof body.text === "string") return body.text;
  const label = [body.name, body.uri, body.mimeType].filter((part) => typeof part === "string");
  return `[${[block.type, ...label].join(" ")}]`;
}

const SHORT_PREAMBLE = 200;

/** The JSON that a text is, or that it holds after a short preamble, fenced or not. */
function jsonIn(text: string): Json {
  const body = text.trim();
  const unfenced = body.endsWith(FENCE) ? body.slice(0, -FENCE.length).trimEnd() : body;
  if (!unfenced.endsWith("}") && !unfenced.endsWith("]")) return null;

  const start = unfenced.slice(0, SHORT_PREAMBLE).search(/(?<=^|\n|: )[[{]/);
  if (start < 0) return null;
  try {
    return parseJson(unfenced.slice(start));
  } catch {
    return null;
  }
}
