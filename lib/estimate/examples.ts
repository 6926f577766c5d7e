import type { SQL } from "drizzle-orm";
import { and, desc, eq, isNotNull, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversationExtracts, conversations } from "@/db/schema/conversations";
import { isAnyOf } from "@/db/sql";
import { loadLabelsOf } from "@/lib/conversations/labels";
import { isSatisfied, LABEL_SOURCES } from "@/lib/model/label";
import { prevailingLabel } from "@/lib/model/standing";
import type { TrainingExample } from "./fit";
import { itsExtract } from "./store";

/** More would take longer to fit, and teach little more. */
const MOST_EXAMPLES = 2_000;

/** The newest first. One that awaits the pass has no cues yet. */
function loadWhere(db: Database, projectId: string, where: SQL | undefined) {
  const { revisionId, verdict, startedAt, gradeId } = conversations;
  const { cues } = conversationExtracts;
  return db
    .select({ revisionId, verdict, cues })
    .from(conversations)
    .innerJoin(conversationExtracts, itsExtract)
    .where(
      and(eq(conversations.projectId, projectId), isNotNull(gradeId), sql`${cues} <> '{}'`, where),
    )
    .orderBy(desc(startedAt), revisionId)
    .limit(MOST_EXAMPLES);
}

/** What the estimate learns from. Any source's label teaches, the most trusted one that has spoken. */
export async function loadTrainingExamples(
  db: Database,
  projectId: string,
): Promise<Record<"labelled" | "judged", TrainingExample[]>> {
  const labelsOf = await loadLabelsOf(db, projectId);
  const hasLabels = isAnyOf(conversations.revisionId, [...labelsOf.keys()]);
  const labelled = (await loadWhere(db, projectId, hasLabels)).flatMap(({ revisionId, cues }) => {
    const given = labelsOf.get(revisionId ?? "") ?? [];
    const [label] = LABEL_SOURCES.flatMap((source) => prevailingLabel(given, source) ?? []);
    const isRandom = given.some(({ roundId }) => roundId !== null);
    return label ? { revisionId, cues, served: isSatisfied(label.verdict), isRandom } : [];
  });

  const taught = new Set(labelled.map(({ revisionId }) => revisionId));
  const judged = (await loadWhere(db, projectId, eq(conversations.grader, "judge")))
    .filter(({ revisionId }) => !taught.has(revisionId))
    .slice(0, MOST_EXAMPLES - labelled.length)
    .map(({ verdict, cues }) => ({ cues, served: verdict !== "fail", isRandom: true }));
  return { labelled, judged };
}
