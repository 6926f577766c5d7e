import { clausesOf } from "@/lib/language/asks";
import { FUNCTION_WORDS, looksEnglish, wordSet } from "@/lib/language/words";
import { isPlural } from "./naming";
import { changesThings, FIND, type Operation, operationOf } from "./operations";

/** Something that an ask requests. Every request to read is one to find. */
export interface Request {
  operation: Operation;
  /** A common noun, and never a name or an id. Null when the ask gives none. */
  noun: string | null;
}

const WISH =
  /\b(?:wants?|needs?|like|wish|have) to (?:also |just )?([a-z]+)\b(?=([^.?!;]{0,120}))/g;
const DETERMINERS = wordSet(
  "a an the my our your their this that these those all every each some any which what many",
);
const COUNTING = wordSet("which what many");
const ENDS_PHRASE = wordSet(`
  named called titled because but since after before per over between around across through near
  without against during than while until him right last today again please contain contains
`);
const NOT_A_NOUN = /..(?:ed|ly|ible|ful|ous)$|^available$/;
const TOO_VAGUE = wordSet(
  "one ones thing things something everything same other rest following latest most agent",
);

/** The head of the first noun phrase: "dashboard" in "the stale Q3 dashboard from March". */
function nounIn(text: string): string | null {
  const tokens = text
    .split(/[,:(]/, 1)
    .join("")
    .replace(/[.?!\s]+$/, "")
    .split(/\s+/);
  const isGrammar = (token: string) =>
    FUNCTION_WORDS.has(token.toLowerCase()) || DETERMINERS.has(token.toLowerCase());
  const start = tokens.findIndex((token) => token !== "" && !isGrammar(token));
  if (start === -1) return null;

  const rest = tokens.slice(start);
  const end = rest.findIndex(
    (token) => isGrammar(token) || ENDS_PHRASE.has(token) || token.startsWith("exist"),
  );
  const nouns = rest
    .slice(0, end === -1 ? undefined : end)
    .filter((token) => /^[a-z]{3,24}$/.test(token) && !NOT_A_NOUN.test(token));
  const before = tokens[start - 1]?.toLowerCase() ?? "";
  // In "which dashboards show revenue" a verb follows the noun, with nothing to mark it.
  const head = COUNTING.has(before) ? (nouns.find(isPlural) ?? nouns[0]) : nouns.at(-1);
  if (head === undefined || TOO_VAGUE.has(head)) return null;

  // A bare singular may be somebody's name in lower case.
  const isCommon =
    DETERMINERS.has(before) || isPlural(head) || /^(?:by|per)$/.test(rest[end] ?? "");
  return isCommon ? head : null;
}

/** In the order of the ask, with the changes first. */
export function requestsIn(ask: string): Request[] {
  if (!looksEnglish(ask)) return [];

  const wished = [...ask.matchAll(WISH)].flatMap(([, verb = "", rest = ""]) => {
    const operation = operationOf(verb);
    return operation && changesThings(operation) ? [{ operation, noun: nounIn(rest) }] : [];
  });
  const commanded = clausesOf(ask).flatMap(({ text, verb, action, isQuestion }) => {
    if (verb === null) return isQuestion ? [{ operation: FIND, noun: nounIn(text) }] : [];
    const operation = (action !== "read" && operationOf(verb)) || FIND;
    return [
      { operation, noun: nounIn(text.slice(text.toLowerCase().indexOf(verb) + verb.length)) },
    ];
  });
  const requests = [...wished, ...commanded];
  return requests.sort(
    (a, b) => Number(changesThings(b.operation)) - Number(changesThings(a.operation)),
  );
}
