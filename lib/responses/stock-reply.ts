import type { Call } from "@/lib/model/call";
import { hashOf } from "@/lib/util/hash";
import { GAP, type Request, withoutEchoes } from "./request";

const LONGEST_STOCK_REPLY = 400;

/**
 * An address, or a word with a digit in it. A lone 0 stays, since "0 rows" is another reply than
 * "3 rows", and so does a status code.
 */
const PARTICULAR =
  /\b[a-z]+:\/\/[^\s"']+|(?<!(?:code|status)\W{1,4})(?<![\w-])(?!0(?![\w-]|[.,:]\d))[\w-]*\d(?:[\w-]|[.,:]\d)*/gi;

/** The reply, ids and numbers aside. Null where it is too long for a stock reply, or is only those. */
export function templateOf(text: string, { sent }: Request): string | null {
  if (text.length > LONGEST_STOCK_REPLY) return null;
  const template = withoutEchoes(text, sent).replace(PARTICULAR, GAP).replace(/\s+/g, " ").trim();
  return template.includes(GAP) && !/\p{L}/u.test(template) ? null : template;
}

/** Members' meanings are stored under this key, so neither it nor the template may ever change. */
export function replyKeyOf(
  { server, tool }: Pick<Call, "server" | "tool">,
  template: string,
): string {
  return hashOf([server, tool, template]);
}
