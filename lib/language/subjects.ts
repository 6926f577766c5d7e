import { splitWords, stem, wordSet } from "./words";

const LINEAGE = wordSet("lineage upstream downstream dependencies dependents");
const ASKS_LINEAGE =
  /\b(lineage|upstream|downstream|depend\w*|feeds?|(comes?|built|derived) from|impact\w*|what (would |will )?breaks?)\b/i;

const QUERYING = wordSet("sql query");
const ASKS_A_FIGURE = /\b(how (many|much)|total|sum|average|median|top \d+|run (a|this|the))\b/i;

export function asksLineage(ask: string): boolean {
  return ASKS_LINEAGE.test(ask);
}

/** The stems of the words that a tool which serves the ask may be named with. */
export function subjectsOfAsk(ask: string): Set<string> {
  const text = ask.slice(0, 400);
  const words = [
    ...splitWords(text),
    ...(asksLineage(text) ? LINEAGE : []),
    ...(ASKS_A_FIGURE.test(text) ? QUERYING : []),
  ];
  return new Set(words.map(stem));
}
