import { decoded, lookUp, scalarText, unpacked } from "@/lib/readers/look-up";
import type { Json, JsonObject } from "@/lib/util/json";

/**
 * A span is read through its attributes, with its resource's, `span.name` and `span.scope`.
 * A source is an attribute, a path into the JSON that one holds, or a function for what is neither.
 */
export type Source = string | ((attributes: JsonObject) => Json);
export type Sources = Record<string, Source[]>;

export interface Emitter {
  name: string;
  /** Whether this is its span for a tool call. */
  recognises(attributes: JsonObject): boolean;
  /** Where its service is always the MCP server. Otherwise the span's kind says. */
  runsInServer?: true;
  /** For each field of a call, the first source that has a value. They replace the common ones. */
  fields: Sources;
  /** How to get the arguments and results that its spans lack. */
  remedy: string;
}

const text = (attributes: JsonObject, path: string) => scalarText(lookUp(attributes, path));
const json =
  (path: string): Source =>
  (attributes) =>
    decoded(lookUp(attributes, path));
const errorIf =
  (path: string, value: string): Source =>
  (attributes) =>
    text(attributes, path).toLowerCase() === value ? "error" : null;
const hasAny = (attributes: JsonObject, prefix: string) =>
  Object.keys(attributes).some((key) => key.startsWith(prefix));

function nameInSpan(attributes: JsonObject): Json {
  return /^(?:tools\/call|execute_tool) (.+)/.exec(text(attributes, "span.name"))?.[1] ?? null;
}

/** Arguments that have an attribute each. */
const spreadArguments =
  (read: (value: Json) => Json): Source =>
  (attributes) => {
    const prefix = "mcp.request.argument.";
    const entries = Object.entries(attributes).filter(([key]) => key.startsWith(prefix));
    if (entries.length === 0) return null;
    return Object.fromEntries(
      entries.map(([key, value]) => [key.slice(prefix.length), read(value)]),
    );
  };

const textBlocks = (texts: readonly Json[]): Json => ({
  content: texts.map((each) => ({ type: "text", text: each })),
});

function sentryResult(attributes: JsonObject): Json {
  const blocks = Object.entries(attributes).filter(([key]) =>
    /^mcp\.tool\.result\.(\d+\.)?content$/.test(key),
  );
  blocks.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  return blocks.length > 0 ? textBlocks(blocks.map(([, value]) => value)) : null;
}

/** In Python it is a list of {type, content}. */
function traceloopResult(attributes: JsonObject): Json {
  const output = decoded(lookUp(attributes, "traceloop.entity.output"));
  const texts = Array.isArray(output) ? output.map((block) => lookUp(block, "content")) : [];
  return texts.length > 0 && texts.every((each) => typeof each === "string")
    ? textBlocks(texts)
    : output;
}

/** Some integrations put the schema there. */
function openInferenceParameters(attributes: JsonObject): Json {
  return lookUp(attributes, "tool.parameters.properties")
    ? null
    : lookUp(attributes, "tool.parameters");
}

const USE_THE_KIT = "Add the Valueloop kit to the server, or put `valueloop proxy` in front of it.";

/** What any span may say, of itself or for the calls beneath it. */
export const COMMON_FIELDS: Sources = {
  customer: [
    "customer",
    "customer.id",
    "tenant.id",
    "ai.telemetry.metadata.customer",
    "langfuse.trace.metadata.customer",
    "metadata.customer",
  ],
  user: [
    "user.id",
    "enduser.id",
    "langfuse.user.id",
    "ai.telemetry.metadata.userId",
    "traceloop.association.properties.user_id",
  ],
  client: ["mcp.client.name"],
  session_id: [
    "mcp.session.id",
    "session.id",
    "gen_ai.conversation.id",
    "ai.telemetry.metadata.sessionId",
  ],
  outcome_id: ["outcome_id", "ai.telemetry.metadata.outcome_id"],
  user_query: ["user_query", "ai.telemetry.metadata.user_query"],
  server: ["mcp.server.name", "fastmcp.server.name"],
  server_version: ["mcp.server.version"],
};

/** Where a span that is no tool call keeps what the user said. */
export const INPUT_ATTRIBUTES = [
  "gen_ai.input.messages",
  "ai.prompt",
  "input.value",
  "langfuse.trace.input",
  "langfuse.observation.input",
  "traceloop.entity.input",
];

const isToolsCall = (attributes: JsonObject) =>
  text(attributes, "mcp.method.name") === "tools/call" ||
  text(attributes, "span.name").startsWith("tools/call ");

const CONVENTIONS: Sources = {
  tool: ["gen_ai.tool.name", "mcp.tool.name", nameInSpan],
  arguments: [json("gen_ai.tool.call.arguments")],
  response: [json("gen_ai.tool.call.result")],
};

/** The first that recognises a span reads it. */
export const EMITTERS: Emitter[] = [
  {
    name: "Sentry",
    recognises: (span) =>
      "mcp.tool.name" in span &&
      (hasAny(span, "mcp.tool.result.") ||
        hasAny(span, "sentry.") ||
        /sentry/.test(text(span, "span.scope"))),
    runsInServer: true,
    fields: {
      tool: ["mcp.tool.name"],
      arguments: [spreadArguments(decoded)],
      response: [sentryResult],
      status: [errorIf("mcp.tool.result.is_error", "true")],
    },
    remedy: "Set recordInputs and recordOutputs to true in wrapMcpServerWithSentry.",
  },
  {
    name: "Shinzo",
    recognises: (span) => "mcp.tool.name" in span && !hasAny(span, "gen_ai.tool.call."),
    runsInServer: true,
    fields: { tool: ["mcp.tool.name"], arguments: [spreadArguments((value) => value)] },
    remedy: `It sends arguments only with enableArgumentCollection, and never a result. ${USE_THE_KIT}`,
  },
  {
    name: "MCPcat",
    recognises: (span) => [span["mcp.event_type"], span["span.name"]].includes("mcp:tools/call"),
    runsInServer: true,
    fields: {
      tool: ["mcp.resource_name"],
      // The agent writes it to explain the call, so it is not the ask.
      rationale: ["mcp.user_intent"],
      user: ["mcp.actor_id", "mcp.actor_name"],
      client: ["mcp.client_name"],
      session_id: ["mcp.session_id"],
    },
    remedy: `Its OTLP export has no switch for them. ${USE_THE_KIT}`,
  },
  {
    name: "Logfire",
    recognises: (span) => text(span, "request.method") === "tools/call",
    fields: {
      tool: ["request.params.name"],
      arguments: ["request.params.arguments"],
      response: [json("response")],
    },
    remedy: "Check that Logfire's scrubbing leaves the request and response attributes in.",
  },
  {
    name: "Traceloop",
    recognises: (span) => span["traceloop.span.kind"] === "tool",
    fields: {
      tool: ["traceloop.entity.input.tool_name", "traceloop.entity.name"],
      arguments: [
        "traceloop.entity.input.arguments",
        "traceloop.entity.input.kwargs",
        json("traceloop.entity.input"),
      ],
      response: ["traceloop.entity.output.result", traceloopResult],
      status: [errorIf("traceloop.entity.output.is_error", "true")],
    },
    remedy: "Set TRACELOOP_TRACE_CONTENT=true.",
  },
  {
    name: "AI SDK",
    recognises: (span) => "ai.toolCall.name" in span,
    fields: {
      tool: ["ai.toolCall.name"],
      arguments: [json("ai.toolCall.args")],
      response: [json("ai.toolCall.result")],
    },
    remedy: "Set recordInputs and recordOutputs to true in its telemetry settings.",
  },
  {
    name: "OpenInference",
    recognises: (span) => span["openinference.span.kind"] === "TOOL",
    fields: {
      tool: ["tool.name", "span.name"],
      arguments: [json("input.value"), openInferenceParameters],
      response: [(span) => unpacked(lookUp(span, "output.value"))],
    },
    remedy: "Unset OPENINFERENCE_HIDE_INPUTS and OPENINFERENCE_HIDE_OUTPUTS.",
  },
  {
    name: "Langfuse",
    recognises: (span) => text(span, "langfuse.observation.type").toLowerCase() === "tool",
    fields: {
      tool: ["span.name"],
      arguments: [json("langfuse.observation.input")],
      response: [json("langfuse.observation.output")],
      status: [errorIf("langfuse.observation.level", "error")],
      error: ["langfuse.observation.status_message"],
    },
    remedy: "Give the tool's observation an input and an output.",
  },
  {
    name: "FastMCP",
    recognises: (span) =>
      isToolsCall(span) && (hasAny(span, "fastmcp.") || span["span.scope"] === "fastmcp"),
    // Its enduser.id is the OAuth client.
    fields: { ...CONVENTIONS, user: ["user.id"] },
    remedy: "Its spans never carry them. Add the Python kit: instrument(server).",
  },
  {
    name: "OpenTelemetry conventions",
    recognises: (span) => isToolsCall(span) || span["gen_ai.operation.name"] === "execute_tool",
    fields: CONVENTIONS,
    remedy:
      "Turn on the opt-in attributes gen_ai.tool.call.arguments and gen_ai.tool.call.result in the instrumentation.",
  },
];

export const OTHER_SPANS = "Other spans";
