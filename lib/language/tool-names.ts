import { remembering } from "@/lib/util/text";
import { type Action, actionOf } from "./verbs";
import { FUNCTION_WORDS, splitWords, wordSet } from "./words";

/** What a tool's name says: `jira_get_issue` reads, with the verb "get" and the nouns after it. */
export interface ToolName {
  verb: string | null;
  action: Action | null;
  nouns: readonly string[];
}

const NOUN_LIKE = wordSet("pull report tag label link post email book place schedule run");

export const readToolName = remembering((tool): Readonly<ToolName> => {
  // Clients prefix a tool with its server: mcp__github__get_issue.
  const words = splitWords(tool.split("__").at(-1) || tool);
  // Many nouns are verbs too. In `pull_request_read` and `tag_list` the last word is the verb.
  const last = words.at(-1);
  const first = words.find((word) => actionOf(word) !== null);
  const verb = first && NOUN_LIKE.has(first) && last && actionOf(last) ? last : (first ?? null);
  return {
    verb,
    action: verb === null ? null : actionOf(verb),
    nouns: words.filter((word) => word !== verb && !FUNCTION_WORDS.has(word)),
  };
});
