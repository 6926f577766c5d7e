import { z } from "zod";
import type { Database } from "@/db/client";
import { agrees, DECIDED } from "@/lib/calibration/agreement";
import { type GradeBook, gradeToday } from "@/lib/calibration/comparisons";
import type { BriefGrade } from "@/lib/calibration/label-grades";
import { compareSlices, type LabelSet, SLICES } from "@/lib/calibration/label-sets";
import type { PlacedLabel } from "@/lib/calibration/load-labels";
import { listRubricExamples } from "@/lib/judge/examples";
import { isSatisfied, STRATA } from "@/lib/model/label";
import { loadListedConversations } from "@/lib/screens/conversations/conversation-rows";
import { groupBy } from "@/lib/util/collections";

export const LABELS_PER_PAGE = 20;

const SHOWN = [
  "disagreements",
  "false_passes",
  "false_fails",
  "compared",
  "labelled",
  "second_opinions",
  "flagged",
] as const;
export type Shown = (typeof SHOWN)[number];

const optional = <Value extends string>(values: readonly Value[]) =>
  z.enum(values).optional().catch(undefined);

/** Which of a set's labels the Calibration page lists. A value that makes no sense is left out. */
export const labelViewSchema = z.object({
  show: z.enum(SHOWN).catch("disagreements"),
  slice: z.enum(SLICES).catch("all"),
  label: optional(DECIDED),
  grade: optional(DECIDED),
  stratum: optional(STRATA),
  page: z.coerce.number().int().min(1).catch(1),
});

export type LabelView = z.output<typeof labelViewSchema>;

interface Selected {
  labelled: PlacedLabel;
  graded: BriefGrade | null;
}

export interface ListedLabel extends Selected {
  ask: string | null;
  /** The next candidate version will take it as an example. */
  isExample: boolean;
}

export interface LabelList {
  total: number;
  page: number;
  rows: ListedLabel[];
}

function select(set: LabelSet, book: GradeBook, view: LabelView): Selected[] {
  const withGrade = (labelled: PlacedLabel) => ({ labelled, graded: gradeToday(labelled, book) });
  const compared = compareSlices(set, book)[view.slice].filter(
    ({ label, grade }) => label === (view.label ?? label) && grade === (view.grade ?? grade),
  );
  const disagreements = compared.filter((pair) => !agrees(pair));
  switch (view.show) {
    case "compared":
      return compared;
    case "disagreements":
      return disagreements;
    case "false_passes":
      return disagreements.filter(({ grade }) => isSatisfied(grade));
    case "false_fails":
      return disagreements.filter(({ grade }) => !isSatisfied(grade));
    case "labelled":
      return set.counted
        .filter(({ stratum }) => stratum === (view.stratum ?? stratum))
        .map(withGrade);
    case "second_opinions":
      return [...groupBy(set.all, ({ revisionId }) => revisionId).values()]
        .flatMap((opinions) => (opinions.length > 1 ? opinions : []))
        .map(withGrade);
    case "flagged":
      return set.all.filter(({ flags }) => flags.length > 0).map(withGrade);
  }
}

/** One page of the labels behind a figure on the Calibration page. */
export async function listLabels(
  db: Database,
  projectId: string,
  { chosen, book }: { chosen: LabelSet; book: GradeBook },
  view: LabelView,
): Promise<LabelList> {
  const selected = select(chosen, book, view);
  const page = Math.min(view.page, Math.max(1, Math.ceil(selected.length / LABELS_PER_PAGE)));
  const shown = selected.slice((page - 1) * LABELS_PER_PAGE, page * LABELS_PER_PAGE);
  const ids = shown.map(({ labelled }) => labelled.conversationId);
  const conversations = await loadListedConversations(db, projectId, ids);
  const examples = await listRubricExamples(db, projectId);
  return {
    total: selected.length,
    page,
    rows: shown.map(({ labelled, graded }) => ({
      labelled,
      graded,
      ask: conversations.find(({ id }) => id === labelled.conversationId)?.ask ?? null,
      isExample: examples.some(({ revisionId }) => revisionId === labelled.revisionId),
    })),
  };
}
