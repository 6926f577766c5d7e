import { z } from "zod";
import type { Config } from "@/lib/runtime/config";
import { notSetUp, postJson, RateLimited, Refused, retryRateLimited, Unanswered } from "./service";

export type LinearConfig = Pick<Config, "VALUELOOP_LINEAR_KEY" | "VALUELOOP_LINEAR_URL">;

const answerSchema = z.object({
  data: z.unknown().optional(),
  errors: z
    .array(
      z.object({
        message: z.string(),
        extensions: z.object({ code: z.string().optional() }).optional(),
      }),
    )
    .default([]),
});

function readAnswer(text: string): z.infer<typeof answerSchema> {
  try {
    return answerSchema.parse(JSON.parse(text));
  } catch {
    return { errors: [] };
  }
}

function waitSecondsOf(headers: Headers): number {
  const retryAfter = headers.get("retry-after");
  if (retryAfter !== null) return Number(retryAfter);
  const resetMs = Number(headers.get("x-ratelimit-requests-reset") ?? Number.NaN);
  return (resetMs - Date.now()) / 1000;
}

/** Sends GraphQL to Linear. It sits out short rate limits, and its failures are `ServiceError`s. */
export function connectLinear({ VALUELOOP_LINEAR_KEY: key, VALUELOOP_LINEAR_URL }: LinearConfig) {
  if (!key) throw notSetUp("Linear", "VALUELOOP_LINEAR_KEY");
  const authorization = key.startsWith("lin_oauth_") ? `Bearer ${key}` : key;

  return <Data>(query: string, variables: object, shape: z.ZodType<Data>): Promise<Data> =>
    retryRateLimited(async () => {
      const { status, headers, text } = await postJson(
        "Linear",
        VALUELOOP_LINEAR_URL,
        { query, variables },
        { authorization },
      );
      const { data, errors } = readAnswer(text);
      // Linear reports a rate limit under HTTP 400.
      if (status === 429 || errors.some(({ extensions }) => extensions?.code === "RATELIMITED")) {
        throw new RateLimited("Linear", waitSecondsOf(headers));
      }
      const said = errors[0]?.message ?? text;
      if (status >= 400 && status < 500) throw new Refused("Linear", status, said);
      const parsed = shape.safeParse(data);
      if (!parsed.success) throw new Unanswered("Linear", `HTTP ${status}, ${said}`);
      return parsed.data;
    });
}
