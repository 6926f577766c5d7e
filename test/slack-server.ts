import { z } from "zod";
import { type Reply, serveLocally } from "./local-service";

const WEBHOOK_PATH = "/services/T000/B000/secret0123456789";

const block = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("header"),
    text: z.object({ type: z.literal("plain_text"), text: z.string().min(1).max(150) }),
  }),
  z.object({
    type: z.literal("section"),
    text: z.object({
      type: z.literal("mrkdwn"),
      text: z.string().min(1).max(3_000),
      verbatim: z.boolean().optional(),
    }),
  }),
]);
const message = z.object({ text: z.string(), blocks: z.array(block).max(50) });

export const slackRateLimit = (seconds: number): Reply => ({
  status: 429,
  headers: { "retry-after": String(seconds) },
  body: "rate_limited",
});

/** One incoming webhook, with Slack's limits on the size of a message. */
export async function startSlack() {
  const messages: z.infer<typeof message>[] = [];
  const service = await serveLocally(({ url, body }) => {
    if (url.pathname !== WEBHOOK_PATH) return { status: 404, body: "no_service" };
    const { data } = message.safeParse(body);
    if (!data) return { status: 400, body: "invalid_blocks" };
    messages.push(data);
    return { status: 200, body: "ok" };
  });
  return {
    ...service,
    messages,
    variables: { VALUELOOP_SLACK_WEBHOOK_URL: `${service.url}${WEBHOOK_PATH}` },
    /** Each message as the text of its blocks, a line each. */
    texts: () => messages.map(({ blocks }) => blocks.map(({ text }) => text.text).join("\n")),
  };
}
