import { FUNCTION_WORDS, splitWords, stem } from "@/lib/language/words";
import { asksOf } from "@/lib/model/call";
import type { Request } from "./request";
import { type Detector, signalOf } from "./signal";

const SAYS_AGAIN = /\b(again|still|once more|i (already )?(asked|said)|as i said)\b/i;
const ASK_REACH = 1_000;
/** An ask is compared with so many before it. */
const MEMORY = 5;

/** Calls in a row that carry one ask. */
interface Turn {
  first: Request;
  last: Request;
  words: Set<string>;
  saysAgain: boolean;
}

function turnFrom(call: Request, ask: string): Turn {
  const words = splitWords(ask.slice(0, ASK_REACH)).filter((word) => !FUNCTION_WORDS.has(word));
  return {
    first: call,
    last: call,
    words: new Set(words.map(stem)),
    saysAgain: SAYS_AGAIN.test(ask),
  };
}

/** The same question of another thing lacks a word of the first. A refinement adds several. */
function asksAgain(earlier: Turn, later: Turn): boolean {
  const { size } = earlier.words;
  // Word for word, it is more likely an agent that has gone back to an earlier errand.
  if (size < 2 || earlier.first.ask === later.first.ask) return false;
  const kept = [...earlier.words].filter((word) => later.words.has(word)).length;
  if (later.saysAgain && !earlier.saysAgain) return kept >= 0.6 * size;
  return kept === size && later.words.size === kept;
}

export const repeatedAsks: Detector = (calls) => {
  if (asksOf(calls).length < 2) return [];
  const turns: Turn[] = [];
  for (const call of calls) {
    const turn = turns.at(-1);
    if (turn && call.ask === turn.first.ask) turn.last = call;
    else if (call.ask !== null) turns.push(turnFrom(call, call.ask));
  }
  return turns.flatMap((turn, place) => {
    const recent = turns.slice(Math.max(0, place - MEMORY), place);
    const earlier = recent.findLast((each) => asksAgain(each, turn));
    return earlier ? signalOf("repeated_ask", [earlier.last, turn.first], []) : [];
  });
};
