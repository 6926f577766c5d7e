import { FUNCTION_WORDS, splitWords, stem } from "@/lib/language/words";
import { type Detector, signalOf } from "./signal";

const SAYS_AGAIN = /\b(again|still|once more|i (already )?(asked|said)|as i said)\b/i;
const ASK_REACH = 1_000;
/** An ask is compared with so many before it. */
const MEMORY = 5;

function substanceOf(ask: string): Set<string> {
  const words = splitWords(ask.slice(0, ASK_REACH)).filter((word) => !FUNCTION_WORDS.has(word));
  return new Set(words.map(stem));
}

/** The same question of another thing lacks a word of the first. A refinement adds several. */
function asksAgain(earlier: string, later: string): boolean {
  const [before, after] = [substanceOf(earlier), substanceOf(later)];
  const kept = [...before].filter((word) => after.has(word)).length;
  if (before.size < 2) return false;
  if (SAYS_AGAIN.test(later) && !SAYS_AGAIN.test(earlier)) return kept >= 0.6 * before.size;
  return kept === before.size && after.size === kept;
}

export const repeatedAsks: Detector = (calls) => {
  const asked = calls.filter(({ ask }) => ask !== null);
  const turns = asked.filter(({ ask }, place) => ask !== asked[place - 1]?.ask);
  return turns.flatMap((turn, place) => {
    const recent = turns.slice(Math.max(0, place - MEMORY), place);
    // Word for word, it is more likely an agent that has gone back to an earlier errand.
    const first = recent.findLast(
      ({ ask }) => ask !== turn.ask && asksAgain(ask ?? "", turn.ask ?? ""),
    );
    const answer = first && calls.slice(0, turn.index).findLast(({ ask }) => ask === first.ask);
    return answer ? signalOf("repeated_ask", [answer, turn], []) : [];
  });
};
