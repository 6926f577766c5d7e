import { readToolName } from "@/lib/grading/language/tool-names";
import { FUNCTION_WORDS, splitWords, wordSet } from "@/lib/grading/language/words";
import { changesThings, type Deed, deedOf, FIND, LOOK_UP } from "./deeds";

/**
 * "plumbing" serves the agent and not the user. A "means" can serve any goal, so it says little of
 * this one. A "search" is often only the first step.
 */
export type ToolRole = "plumbing" | "means" | "search" | "read" | "write";

export interface ToolPurpose {
  tool: string;
  role: ToolRole;
  deed: Deed;
  /** What it acts on, as one or two words. Empty when its name does not say. */
  object: string[];
}

const PLUMBING =
  /^(?:route|router|dispatch|help|ping|whoami|login|auth\w*|calculate|calculator)$|\b(?:think\w*|\w+thinking|scratchpad|wait|sleep|tools?|todo write|current time|handoff|to humans?)\b/;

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

function roleOf(
  words: readonly string[],
  verb: string | undefined,
  deed: Deed,
  object: readonly string[],
): ToolRole {
  if (PLUMBING.test(words.join(" "))) return "plumbing";
  const head = object.at(-1);
  if (head === undefined || MEANS.has(head)) return "means";
  if (changesThings(deed)) return "write";
  return deed === FIND && verb !== "list" ? "search" : "read";
}

export function purposeOf(tool: string): ToolPurpose {
  const words = splitWords(tool.split("__").at(-1) || tool);
  const verb = readToolName(tool).verb ?? words.find((word) => deedOf(word) !== null);
  const place = verb === undefined ? -1 : words.indexOf(verb);
  const isLast = place === words.length - 1;
  const named = objectIn(isLast ? words.slice(0, place) : words.slice(place + 1));

  const known = deedOf(verb ?? "") ?? LOOK_UP;
  // Running a query or a script is how an agent reads, at least as often as how it writes.
  const onlyRuns = known.label === "Run" && named.some((noun) => MEANS.has(noun));
  const deed: Deed = onlyRuns ? { ...known, outcome: "Analyse", activity: "discovers" } : known;

  const implied = IMPLIED_OBJECTS.get(verb ?? "");
  const role = roleOf(
    words,
    verb,
    deed,
    named.length === 0 && implied && changesThings(deed) ? implied : named,
  );
  if (role === "means" && (implied || named.length === 0))
    return { tool, role, deed, object: implied ?? [] };
  return { tool, role, deed, object: named.length > 0 ? named : (implied ?? []) };
}
