import type { ExampleAsk, Move } from "@/lib/model/taxonomy";
import type { JudgedJob } from "@/lib/taxonomy/grow-over";
import { matcherFor } from "@/lib/taxonomy/match-intent";
import { pathOf, type Taxonomy } from "@/lib/taxonomy/taxonomy";
import { groupBy } from "@/lib/util/collections";
import { truncate } from "@/lib/util/text";

export const EXAMPLES_SHOWN = 2;
const EXAMPLE_LENGTH = 200;

export function exampleOf({ id, ask }: { id: string; ask: string | null }): ExampleAsk {
  return { conversationId: id, ask: ask && truncate(ask, EXAMPLE_LENGTH) };
}

/** Where two taxonomies file the same conversations differently, the largest move first. */
export function movesBetween(
  before: Taxonomy,
  after: Taxonomy,
  conversations: readonly (JudgedJob & { ask: string | null })[],
): Move[] {
  const placeBefore = matcherFor(before.intents);
  const placeAfter = matcherFor(after.intents);
  const moved = conversations
    .map(({ id, ask, job, judgedKey }) => ({
      id,
      ask,
      from: pathOf(placeBefore(job, judgedKey)?.intent),
      to: pathOf(placeAfter(job, judgedKey)?.intent),
    }))
    .filter(({ from, to }) => from !== to);

  return [...groupBy(moved, ({ from, to }) => JSON.stringify([from, to])).values()]
    .map((group) => ({
      from: group[0].from,
      to: group[0].to,
      count: group.length,
      examples: group.slice(-EXAMPLES_SHOWN).map(exampleOf),
    }))
    .sort((a, b) => b.count - a.count);
}
