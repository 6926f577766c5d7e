import { readToolName } from "@/lib/language/tool-names";
import { FUNCTION_WORDS, splitWords, wordSet } from "@/lib/language/words";
import { remembering } from "@/lib/util/text";
import {
  changesThings,
  FIND,
  LOOK_UP,
  type Operation,
  operationOf,
  operationOn,
} from "./operations";

/**
 * "plumbing" serves the agent and not the user. A "means" can serve any goal, so it says little of
 * this one. A "search" is often only the first step.
 */
export type ToolRole = "plumbing" | "means" | "search" | "read" | "write";

export interface ToolPurpose {
  tool: string;
  role: ToolRole;
  operation: Operation;
  /** What it acts on, as one or two words. Empty when its name does not say. */
  object: readonly string[];
}

/** Whole names, since `get_route` and `calculate_tax` do serve a user. */
const PLUMBING_NAMES = wordSet("route router dispatch help ping whoami login calculate calculator");
const PLUMBING_PHRASES = [
  /^auth(?:enticate|ori[sz]e)?$/,
  /\b(?:think|\w*thinking|scratchpad|todo write)\b/,
  /\b(?:wait|sleep|current time|tools?)\b/,
  /\b(?:handoff|to humans?)\b/,
  /^(?:browser )?(?:click|hover|drag|scroll|press|type|resize)\b/,
];

/** Nouns for how a job is done. */
export const MEANS = wordSet(
  "script command process shell sql query code snapshot screenshot directory url html txt api graphql",
);

const FILLERS = wordSet(
  "all auto batch bulk current detail details id ids info latest many mcp multiple new content contents",
);
const PREPOSITIONS = wordSet("by to from for with in on of as at and or");

/** What a verb acts on when the tool's name leaves it out. */
const IMPLIED_OBJECTS = new Map([
  ["search", ["information"]],
  ["find", ["information"]],
  ["fetch", ["page"]],
  ["navigate", ["page"]],
  ["fill", ["form"]],
  ["convert", ["document"]],
]);

/** The nouns up to the first preposition: `find_user_id_by_email` is about a user. */
function objectIn(words: readonly string[]): string[] {
  const end = words.findIndex((word) => PREPOSITIONS.has(word));
  const nouns = words
    .slice(0, end === -1 ? undefined : end)
    .filter(
      (word) => /^\p{L}{2,24}$/u.test(word) && !FILLERS.has(word) && !FUNCTION_WORDS.has(word),
    );
  const isState = (word: string, place: number) =>
    place < nouns.length - 1 && /..(?:ed|ing)$/.test(word);
  return nouns.filter((word, place) => !isState(word, place)).slice(-2);
}

/** In `exchange_rate` and `refund_policy` the first word is no verb. */
const NOUN_LIKE_VERBS = wordSet(
  "book build email exchange import link log pay post purchase record refund return run tag transfer",
);
const FACTS = wordSet("count history limit limits policy rate rates stats status summary");

const QUERY_LANGUAGES = wordSet("sql soql graphql cypher query");
const QUERY: Operation = { label: "Query", outcome: "Analyse", activity: "discovers" };

function verbOf(tool: string, words: readonly string[]): string | undefined {
  const verb = readToolName(tool).verb ?? words.find((word) => operationOf(word) !== null);
  const namesFact = NOUN_LIKE_VERBS.has(verb ?? "") && FACTS.has(words.at(-1) ?? "");
  return namesFact ? undefined : verb;
}

function isPlumbing(words: readonly string[]): boolean {
  const name = words.join(" ");
  return PLUMBING_NAMES.has(name) || PLUMBING_PHRASES.some((phrase) => phrase.test(name));
}

function roleOf(
  verb: string | undefined,
  operation: Operation,
  object: readonly string[],
): ToolRole {
  const head = object.at(-1);
  if (head === undefined || MEANS.has(head)) return "means";
  if (changesThings(operation)) return "write";
  return operation === FIND && verb !== "list" ? "search" : "read";
}

export const purposeOf = remembering((tool): Readonly<ToolPurpose> => {
  const words = splitWords(tool.split("__").at(-1) || tool);
  if (isPlumbing(words)) return { tool, role: "plumbing", operation: LOOK_UP, object: [] };

  const verb = verbOf(tool, words);
  const operation = operationOf(verb ?? "") ?? LOOK_UP;
  const place = verb === undefined ? -1 : words.indexOf(verb);
  const isLast = place === words.length - 1;
  const named = objectIn(isLast ? words.slice(0, place) : words.slice(place + 1));

  const runs = operation.label === "Run";
  if (QUERY_LANGUAGES.has(words.at(-1) ?? "") && (runs || !changesThings(operation))) {
    return { tool, role: "read", operation: QUERY, object: ["data"] };
  }
  // Running a script is how an agent reads, at least as often as how it writes.
  if (runs && named.some((noun) => MEANS.has(noun))) {
    return { tool, role: "means", operation: { ...QUERY, label: operation.label }, object: named };
  }

  const implied = IMPLIED_OBJECTS.get(verb ?? "");
  const role = roleOf(
    verb,
    operation,
    named.length === 0 && changesThings(operation) ? (implied ?? []) : named,
  );
  const object = role === "means" || named.length === 0 ? (implied ?? named) : named;
  return { tool, role, operation: operationOn(operation, object), object };
});
