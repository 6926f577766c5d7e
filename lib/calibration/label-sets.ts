import type { Database } from "@/db/client";
import type { Round } from "@/db/schema/labels";
import { revisionsSeenAsExamples } from "@/lib/judge/examples";
import { LABEL_SOURCES, type LabelSource, LONG_CONVERSATION } from "@/lib/model/label";
import { groupBy, lastOf } from "@/lib/util/collections";
import {
  type Comparison,
  compare,
  type GradeBook,
  gradeBy,
  gradeToday,
  type WeightedLabel,
} from "./comparisons";
import { loadLabelGrades } from "./label-grades";
import { loadLabels, type PlacedLabel } from "./load-labels";
import { labelsOfRound, type SampledLabel, sampleOf } from "./round-sample";
import { listRounds } from "./rounds";

interface Labels<Counted> {
  /** Names the set in an address. */
  key: string;
  source: LabelSource;
  /** One for each revision. */
  counted: Counted[];
  /** With second opinions. */
  all: PlacedLabel[];
}

export type RoundSet = Labels<SampledLabel> & { round: Round };

/** Labels that may be scored together: a round's, or the hand-picked ones of one source. */
export type LabelSet = RoundSet | (Labels<WeightedLabel> & { round: null });

export const SLICES = ["all", "rules", "judge", "long", "redacted"] as const;
export type SliceName = (typeof SLICES)[number];

function roundSet(round: Round, labels: readonly PlacedLabel[]): RoundSet {
  return {
    key: `round-${round.number}`,
    source: round.simulated ? "simulated" : "person",
    round,
    counted: sampleOf(round, labels),
    all: labelsOfRound(round, labels),
  };
}

function pickedSet(source: LabelSource, labels: readonly PlacedLabel[]): LabelSet {
  const all = labels.filter((label) => label.roundId === null && label.source === source);
  const byRevision = groupBy(all, ({ revisionId }) => revisionId);
  const counted = [...byRevision.values()].map((said) => ({ ...lastOf(said), weight: 1 }));
  return { key: source, source, round: null, counted, all };
}

/** Rounds come first, newest first. */
export async function loadLabelSets(
  db: Database,
  projectId: string,
): Promise<{ sets: LabelSet[]; book: GradeBook }> {
  const labels = await loadLabels(db, projectId);
  const rounds = await listRounds(db, projectId);
  const picked = LABEL_SOURCES.map((source) => pickedSet(source, labels));
  return {
    sets: [
      ...rounds.map((round) => roundSet(round, labels)),
      ...picked.filter(({ all }) => all.length > 0),
    ],
    book: {
      ...(await loadLabelGrades(db, projectId, labels)),
      examples: await revisionsSeenAsExamples(db, projectId),
    },
  };
}

export function compareSlices(set: LabelSet, book: GradeBook): Record<SliceName, Comparison[]> {
  const all = compare(set.counted, book, gradeToday);
  return {
    all,
    rules: compare(set.counted, book, gradeBy("rules")),
    judge: compare(set.counted, book, gradeBy("judge")),
    long: all.filter(({ labelled }) => labelled.callCount >= LONG_CONVERSATION),
    redacted: all.filter(({ labelled }) => labelled.redacted),
  };
}
