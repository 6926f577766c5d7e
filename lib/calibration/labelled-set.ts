import type { Database } from "@/db/client";
import type { Round } from "@/db/schema/labels";
import { LABEL_SOURCES, type LabelSource } from "@/lib/model/label";
import type { DecidedVerdict, Result } from "@/lib/model/results";
import { groupBy, sum } from "@/lib/util/collections";
import { loadLabels, type PlacedLabel } from "./load-labels";
import { sampleOf } from "./round-sample";
import { listRounds } from "./rounds";

/** From this many calls on, a conversation is long. */
export const LONG_CONVERSATION = 11;

export interface LabelledRevision {
  conversationId: string;
  revisionId: string;
  verdict: DecidedVerdict;
  /** Null when the label gave only a verdict. */
  result: Result | null;
  note: string;
  source: LabelSource;
  author: string;
  /** Drawn at random in a round, and not picked by hand. */
  sampled: boolean;
  /** Undoes the round's uneven sampling, and averages 1 over a round. Hand-picked labels have 1. */
  weight: number;
  long: boolean;
  /** Some call's output was left out of the log. */
  redacted: boolean;
  /** The conversation has moved on to another revision. */
  stale: boolean;
}

/** Newest round first. */
function sampledLabels(rounds: readonly Round[], labels: readonly PlacedLabel[]) {
  return rounds.flatMap((round) => {
    const sample = sampleOf(round, labels);
    const mean = sum(sample.map(({ weight }) => weight)) / sample.length;
    return sample.map((label) => ({ ...label, weight: label.weight / mean }));
  });
}

function toLabelledRevision(label: PlacedLabel & { weight: number }): LabelledRevision[] {
  const { conversationId, revisionId, verdict, result, note, source, author } = label;
  if (verdict === "cant_tell") return [];
  return [
    {
      conversationId,
      revisionId,
      verdict,
      result,
      note,
      source,
      author,
      sampled: label.roundId !== null,
      weight: label.weight,
      long: label.callCount >= LONG_CONVERSATION,
      redacted: label.redacted,
      stale: label.stale,
    },
  ];
}

/**
 * Each labelled revision once, in the order of their ids, without "can't tell". Of several labels,
 * the most trusted source wins, then a blind label from a round, then the newest.
 */
export async function loadLabelledSet(
  db: Database,
  projectId: string,
  sources: readonly LabelSource[] = LABEL_SOURCES,
): Promise<LabelledRevision[]> {
  const labels = await loadLabels(db, projectId);
  const picked = labels.filter(({ roundId }) => roundId === null).reverse();
  const candidates = [
    ...sampledLabels(await listRounds(db, projectId), labels),
    ...picked.map((label) => ({ ...label, weight: 1 })),
  ]
    .filter(({ source }) => sources.includes(source))
    .flatMap(toLabelledRevision)
    .sort((a, b) => LABEL_SOURCES.indexOf(a.source) - LABEL_SOURCES.indexOf(b.source));

  return [...groupBy(candidates, ({ revisionId }) => revisionId).values()]
    .map(([best]) => best)
    .sort((a, b) => a.revisionId.localeCompare(b.revisionId));
}
