import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { AskPart, JudgeAnswer } from "@/lib/model/judge";
import type { FailureCause, ReadCall } from "@/lib/model/reading";
import { RESULT_TABLE, RESULTS, type Result } from "@/lib/model/results";
import { distinct } from "@/lib/util/collections";
import { storableText, truncate } from "@/lib/util/text";
import { JudgeFault } from "./faults";

/**
 * The result follows its grounds, so that a model has written them when it chooses. Every key is
 * required and nothing is bounded, as the providers' strict modes demand.
 */
export const replySchema = z.object({
  parts: z.array(
    z.object({
      text: z.string(),
      major: z.boolean(),
      calls: z.array(z.number()),
      served: z.boolean(),
    }),
  ),
  missing: z.string().nullable(),
  reason: z.string(),
  result: z.enum(RESULTS),
  intent: z.object({ outcome: z.string(), name: z.string() }).nullable(),
});

/**
 * A local server turns the schema into a grammar. With bounds, a small model can neither repeat
 * itself until it is cut off nor cite a call that does not exist.
 */
export function boundedReplySchema(callCount: number): z.ZodType<Reply> {
  const part = replySchema.shape.parts.element.extend({
    text: z.string().max(120),
    calls: z.array(z.int().min(1).max(callCount)).max(Math.min(callCount, 20)),
  });
  return replySchema.extend({
    parts: z.array(part).min(1).max(10),
    missing: z.string().max(300).nullable(),
    reason: z.string().min(1).max(500),
    intent: z.object({ outcome: z.string().max(40), name: z.string().max(60) }).nullable(),
  });
}

export type Reply = z.infer<typeof replySchema>;

const INFRA_CAUSES: (FailureCause | null)[] = ["timeout", "rate_limit", "unavailable"];

const REPLY_START = /\{\s*"(?:parts|missing|reason|result|intent|\$schema)"/g;
const STRING_OR_BRACE = /"(?:[^"\\]|\\.)*"|[{}]/gs;
const MOST_STARTS = 20;

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The JSON object that a text starts with. */
function leadingObject(text: string): unknown {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
    if (token === "{") depth += 1;
    if (token === "}" && --depth === 0) return jsonIn(text.slice(0, index + 1));
  }
  return undefined;
}

/** Where nothing enforces the schema, a model may think aloud, fence its JSON, or introduce it. */
function unwrapped(text: string): unknown {
  const answer = text.replace(/^\s*<think>.*?<\/think>/s, "");
  const whole = jsonIn(answer);
  if (whole !== undefined) return whole;

  const objects = [...answer.matchAll(REPLY_START)]
    .slice(0, MOST_STARTS)
    .map(({ index }) => leadingObject(answer.slice(index)))
    .filter((object) => object !== undefined);
  if (objects.length === 0) throw new JudgeFault("malformed", "It is not JSON.");
  const [grade, ...others] = objects.filter((object) => replySchema.safeParse(object).success);
  // One of them may be quoted from the trace, and nothing says which.
  if (others.some((other) => !isDeepStrictEqual(other, grade))) {
    throw new JudgeFault("malformed", "It holds more than one grade.");
  }
  return grade ?? objects[0];
}

function parseReply(text: string): Reply {
  const parsed = replySchema.safeParse(unwrapped(text));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new JudgeFault("malformed", `${issue?.path.join(".") || "The reply"}: ${issue?.message}`);
}

/** Only what no reading of the rubric allows. Lesser slips are no reason to waste a paid reply. */
function contradictionIn({ parts, result }: Reply): string | null {
  if (parts.length === 0) return null;
  const unserved = parts.filter((part) => !part.served);
  switch (RESULT_TABLE[result].verdict) {
    case "pass":
      return unserved.some((part) => part.major) ? "a major part is not served" : null;
    case "partial":
      return unserved.length === parts.length ? "no part is served" : null;
    case "fail":
      return unserved.length === 0 ? "every part is served" : null;
  }
}

const tidy = (text: string, limit: number) => storableText(truncate(text.trim(), limit));

function partOf(part: Reply["parts"][number], calls: readonly ReadCall[]): AskPart {
  const callIds = distinct(part.calls).map((number) => {
    const call = calls[number - 1];
    if (call) return call.id;
    throw new JudgeFault("unknown_call", `It cited call ${number} of ${calls.length}.`);
  });
  return { text: tidy(part.text, 300), major: part.major, served: part.served, callIds };
}

/** Whether the last failure behind what went unserved was a timeout, a 5xx or a rate limit. */
function isInfra(result: Result, parts: readonly AskPart[], calls: readonly ReadCall[]): boolean {
  const blamed = parts.filter((part) => !part.served).flatMap((part) => part.callIds);
  const suspects = calls.filter(({ id }) => blamed.length === 0 || blamed.includes(id));
  const failure = suspects.findLast(({ reading }) => reading.gave === "error");
  return result === "tool_fault" && INFRA_CAUSES.includes(failure?.reading.cause ?? null);
}

/** Throws a `JudgeFault` for a reply that cannot stand as a grade. */
export function readReply(text: string, calls: readonly ReadCall[]): Omit<JudgeAnswer, "howRead"> {
  const reply = parseReply(text);
  const { result, intent } = reply;
  const reason = tidy(reply.reason, 1_000);
  if (!reason) throw new JudgeFault("malformed", "It gives no reason.");
  const parts = reply.parts.map((part) => partOf(part, calls));
  const contradiction = contradictionIn(reply);
  if (contradiction) {
    throw new JudgeFault("contradictory", `Its result is ${result}, yet ${contradiction}.`);
  }

  const named = { outcome: tidy(intent?.outcome ?? "", 60), name: tidy(intent?.name ?? "", 80) };
  return {
    result,
    reason,
    parts,
    missing: tidy(reply.missing ?? "", 500) || null,
    intent: named.outcome && named.name ? named : null,
    infra: isInfra(result, parts, calls),
  };
}
