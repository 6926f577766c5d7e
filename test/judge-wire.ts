type Text = string | { text: string }[];

/** The parts of an Anthropic or OpenAI request that tests look at. */
export interface RequestBody {
  model: string;
  system?: Text;
  messages: { role: string; content: Text }[];
  [field: string]: unknown;
}

type Stop = "end" | "length" | "refusal";
type Refusal = "rate_limit" | "overloaded" | "overflow" | "bad_key" | "no_credit";

interface WireReply {
  status: number;
  body: object | string;
}

interface Said {
  text: string;
  stop?: Stop;
  inputTokens?: number;
}

export type Behaviour = Said | Refusal | WireReply | "silence" | "hang-up";

/** What each reply says that it cost. */
export const REPLY_TOKENS = { inputTokens: 900, outputTokens: 100 };

function plain(text: Text = ""): string {
  return typeof text === "string" ? text : text.map((block) => block.text).join("");
}

export function textsIn({ system, messages }: RequestBody) {
  const saidBy = (...roles: string[]) => messages.find(({ role }) => roles.includes(role))?.content;
  return { system: plain(system ?? saidBy("system", "developer")), prompt: plain(saidBy("user")) };
}

function anthropicError(status: number, type: string, message: string, more = {}): WireReply {
  return { status, body: { type: "error", error: { type, message, ...more } } };
}

const ANTHROPIC_ERRORS: Record<Refusal, WireReply> = {
  rate_limit: anthropicError(429, "rate_limit_error", "This request would exceed your rate limit."),
  overloaded: anthropicError(529, "overloaded_error", "Overloaded"),
  overflow: anthropicError(400, "invalid_request_error", "prompt is too long: 210000 > 200000"),
  bad_key: anthropicError(401, "authentication_error", "invalid x-api-key"),
  no_credit: anthropicError(429, "rate_limit_error", "You have reached your limit.", {
    details: { error_code: "enforced_spend_limit_reached" },
  }),
};

function chatError(status: number, code: string | number, message: string, type = "error") {
  return { status, body: { error: { message, type, param: null, code } } };
}

const OPENAI_ERRORS: Record<Refusal, WireReply> = {
  rate_limit: chatError(429, "rate_limit_exceeded", "Rate limit reached for requests."),
  overloaded: chatError(503, "server_error", "The engine is currently overloaded."),
  overflow: chatError(400, "context_length_exceeded", "Input tokens exceed the configured limit."),
  bad_key: chatError(401, "invalid_api_key", "Incorrect API key provided."),
  no_credit: chatError(429, "insufficient_quota", "You exceeded your current quota."),
};

const LLAMA_CPP_ERRORS: Record<Refusal, WireReply> = {
  ...OPENAI_ERRORS,
  overloaded: chatError(503, 503, "Loading model", "unavailable_error"),
  overflow: chatError(400, 400, "the request is too big", "exceed_context_size_error"),
  bad_key: chatError(401, 401, "Invalid API Key", "authentication_error"),
};

function anthropicMessage(model: string, { text, stop = "end", inputTokens }: Said): object {
  return {
    type: "message",
    id: "msg_1",
    role: "assistant",
    model,
    content: text ? [{ type: "text", text }] : [],
    stop_reason: { end: "end_turn", length: "max_tokens", refusal: "refusal" }[stop],
    usage: {
      input_tokens: inputTokens ?? REPLY_TOKENS.inputTokens,
      output_tokens: REPLY_TOKENS.outputTokens,
    },
  };
}

function chatCompletion(model: string, { text, stop = "end", inputTokens }: Said): object {
  const said = stop === "refusal" ? { content: null, refusal: text } : { content: text };
  const finish_reason = stop === "length" ? "length" : "stop";
  return {
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 0,
    model,
    choices: [{ index: 0, message: { role: "assistant", ...said }, finish_reason }],
    usage: {
      prompt_tokens: inputTokens ?? REPLY_TOKENS.inputTokens,
      completion_tokens: REPLY_TOKENS.outputTokens,
    },
  };
}

/** In the dialect of the model's provider. A model of neither is served as llama.cpp would. */
export function wireReply(model: string, behaviour: Said | Refusal | WireReply): WireReply {
  const isAnthropic = model.startsWith("claude");
  if (typeof behaviour === "string") {
    const chatErrors = model.startsWith("gpt") ? OPENAI_ERRORS : LLAMA_CPP_ERRORS;
    return (isAnthropic ? ANTHROPIC_ERRORS : chatErrors)[behaviour];
  }
  if ("status" in behaviour) return behaviour;
  return { status: 200, body: (isAnthropic ? anthropicMessage : chatCompletion)(model, behaviour) };
}
