import type { Database } from "@/db/client";
import type { Round } from "@/db/schema/labels";
import { revisionsSeenAsExamples } from "@/lib/judge/examples";
import {
  byStratum,
  FEWEST_LABELS,
  LABEL_SOURCES,
  type LabelSource,
  LONG_CONVERSATION,
} from "@/lib/model/label";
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

function pool(newer: RoundSet, older: RoundSet): RoundSet {
  const sizes = byStratum((stratum) => newer.round.sizes[stratum] + older.round.sizes[stratum]);
  return {
    ...newer,
    round: { ...newer.round, from: older.round.from, sizes },
    counted: [...older.counted, ...newer.counted],
    all: [...older.all, ...newer.all],
  };
}

/**
 * From the latest back, weeks are joined until they have enough labels for a rate. None is joined
 * across a week that nobody labelled, of which the rate could say nothing.
 */
function poolWeeks(weeks: readonly RoundSet[]): RoundSet[] {
  const pooled: RoundSet[] = [];
  let open: RoundSet | null = null;
  for (const week of weeks) {
    const isLabelled = week.all.length > 0;
    if (open && isLabelled && open.source === week.source && open.counted.length < FEWEST_LABELS) {
      open = pool(open, week);
      continue;
    }
    if (open) pooled.push(open);
    open = isLabelled ? week : null;
  }
  return open ? [...pooled, open] : pooled;
}

/** Newest first, as `rounds` are. Only the labels that `counts` picks are counted. */
export function roundSets(
  rounds: readonly Round[],
  labels: readonly PlacedLabel[],
  counts: (label: SampledLabel) => boolean = () => true,
): RoundSet[] {
  const labelsIn = groupBy(labels, ({ roundId }) => roundId);
  const sets = rounds.map((round): RoundSet => {
    const own = labelsIn.get(round.id) ?? [];
    return {
      key: `round-${round.number}`,
      source: round.simulated ? "simulated" : "person",
      round,
      counted: sampleOf(round, own).filter(counts),
      all: labelsOfRound(round, own),
    };
  });
  const started = sets.filter(({ round }) => !round.weekly);
  const weeks = poolWeeks(sets.filter(({ round }) => round.weekly));
  return [...started, ...weeks].sort((a, b) => b.round.number - a.round.number);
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
    sets: [...roundSets(rounds, labels), ...picked.filter(({ all }) => all.length > 0)],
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
