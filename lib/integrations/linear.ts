import { z } from "zod";
import type { Config } from "@/lib/runtime/config";
import { distinct } from "@/lib/util/collections";
import { notSetUp, postJson, RateLimited, Refused, retryRateLimited, Unanswered } from "./service";

export type LinearConfig = Pick<Config, "VALUELOOP_LINEAR_KEY" | "VALUELOOP_LINEAR_URL">;

const answerSchema = z.object({
  data: z.unknown().optional(),
  errors: z
    .array(
      z.object({
        message: z.string(),
        extensions: z
          .object({ code: z.string(), type: z.string(), userPresentableMessage: z.string() })
          .partial()
          .optional(),
      }),
    )
    .default([]),
});

/** Linear refuses under HTTP 200 or 400 alike, and names the reason in a type, a code or both. */
const REFUSALS: Record<string, number> = {
  "invalid input": 400,
  "user error": 400,
  "graphql error": 400,
  INPUT_ERROR: 400,
  INVALID_INPUT: 400,
  "authentication error": 401,
  AUTHENTICATION_ERROR: 401,
  forbidden: 403,
  FORBIDDEN: 403,
  "feature not accessible": 403,
  "usage limit exceeded": 403,
};
/** These types are no refusal, whatever the status. */
const PASSING_FAULTS = ["internal error", "network error", "lock timeout"];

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
      const [first] = errors;
      const { code = "", type = "", userPresentableMessage } = first?.extensions ?? {};
      // Linear reports a rate limit under HTTP 400.
      const isLimited = errors.some(
        ({ extensions }) =>
          extensions?.code === "RATELIMITED" || extensions?.type === "ratelimited",
      );
      if (status === 429 || isLimited) throw new RateLimited("Linear", waitSecondsOf(headers));

      const said = distinct([first?.message ?? text, userPresentableMessage ?? []].flat()).join(
        ". ",
      );
      const isRefusal = status >= 400 && status < 500 && !PASSING_FAULTS.includes(type);
      const refusal = REFUSALS[type] ?? REFUSALS[code] ?? (isRefusal ? status : null);
      if (refusal !== null) throw new Refused("Linear", refusal, said);
      const parsed = shape.safeParse(data);
      if (!parsed.success) throw new Unanswered("Linear", said, status);
      return parsed.data;
    });
}
