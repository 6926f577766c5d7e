import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import type { ConversationRow } from "@/db/schema/conversations";
import { grades } from "@/db/schema/grades";
import { isAnyOf } from "@/db/sql";
import {
  catalogueIdsInForce,
  loadCatalogueHistory,
  loadCatalogues,
} from "@/lib/calls/catalogues-in-force";
import { loadConversationCalls } from "@/lib/calls/load-calls";
import type { ReadCall } from "@/lib/model/reading";
import { withoutReports } from "@/lib/model/signals";
import type { Examined } from "@/lib/patterns/source";
import { loadReader } from "@/lib/responses/stored-readings";
import { logFault } from "@/lib/runtime/log";
import { NOTHING_OBSERVED, type Observation, observe } from "@/lib/signals/observe";
import { distinct, groupBy, isNonEmpty } from "@/lib/util/collections";

async function loadGrades(db: Database, projectId: string, ids: readonly string[]) {
  const { id, result, rule, reason, evidence } = grades;
  const rows = await db
    .select({ id, result, rule, reason, evidence })
    .from(grades)
    .where(and(eq(grades.projectId, projectId), isAnyOf(id, ids)));
  return new Map(rows.map((grade) => [grade.id, grade]));
}

/** One conversation that trips a detector must not hold up the rest. */
function observeSafely(calls: readonly ReadCall[]): Observation {
  try {
    return observe(calls);
  } catch (error) {
    logFault(error, "Looking for signals failed on a conversation");
    return NOTHING_OBSERVED;
  }
}

/** In the order given. A conversation without calls is left out. */
export async function loadExamined(
  db: Database,
  projectId: string,
  conversations: readonly Pick<ConversationRow, "id" | "gradeId">[],
): Promise<Examined[]> {
  const ids = conversations.map(({ id }) => id);
  const stored = await loadConversationCalls(db, projectId, ids);
  const read = await loadReader(db, projectId);
  const callsOf = groupBy(stored, (call) => call.conversationId);
  const gradeIds = conversations.flatMap(({ gradeId }) => gradeId ?? []);
  const gradeOf = await loadGrades(db, projectId, gradeIds);

  const history = await loadCatalogueHistory(db, projectId);
  const needed = [...callsOf.values()].flatMap((calls) => catalogueIdsInForce(history, calls));
  const loaded = await loadCatalogues(db, projectId, distinct(needed));

  return conversations.flatMap(({ id, gradeId }) => {
    const calls = callsOf.get(id)?.map(read) ?? [];
    if (!isNonEmpty(calls)) return [];
    const inForce = catalogueIdsInForce(history, calls);
    const catalogues = loaded.filter((catalogue) => inForce.includes(catalogue.id));
    const grade = gradeOf.get(gradeId ?? "") ?? null;
    return [
      { id, calls: withoutReports(calls), catalogues, grade, observed: observeSafely(calls) },
    ];
  });
}
