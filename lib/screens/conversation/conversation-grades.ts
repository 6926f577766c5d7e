import { and, desc, eq, inArray, or, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { catalogues } from "@/db/schema/catalogues";
import { conversationRedirects, revisions } from "@/db/schema/conversations";
import { type GradeRow, grades } from "@/db/schema/grades";
import { isAnyOf } from "@/db/sql";
import type { ListedConversation } from "@/lib/screens/conversations/conversation-rows";

export interface WitnessLink {
  callId: string;
  conversationId: string;
  tool: string;
  timestamp: Date;
}

export interface CatalogueVersion {
  id: string;
  server: string | null;
  version: number;
}

/** What a grade took into account besides the conversation's own calls. */
export interface GradeInputs {
  witnesses: WitnessLink[];
  catalogues: CatalogueVersion[];
}

export interface PastRevision {
  id: string;
  callCount: number;
  createdAt: Date;
  /** Newest first. */
  grades: Pick<GradeRow, "id" | "result" | "reason" | "gradedBy" | "graderVersion" | "createdAt">[];
}

/** A conversation that runs for days settles after every pause. */
const MOST_REVISIONS = 50;

export async function loadGrade(
  db: Database,
  projectId: string,
  gradeId: string | null,
): Promise<GradeRow | null> {
  if (gradeId === null) return null;
  const [grade] = await db
    .select()
    .from(grades)
    .where(and(eq(grades.projectId, projectId), eq(grades.id, gradeId)));
  return grade ?? null;
}

export async function loadGradeInputs(
  db: Database,
  projectId: string,
  { witnessCallIds, catalogueIds }: GradeRow,
): Promise<GradeInputs> {
  const witnesses = await db
    .select({
      callId: calls.id,
      conversationId: calls.conversationId,
      tool: calls.tool,
      timestamp: calls.timestamp,
    })
    .from(calls)
    .where(and(eq(calls.projectId, projectId), isAnyOf(calls.id, witnessCallIds)))
    .orderBy(calls.timestamp, calls.id);
  const versions = await db
    .select({ id: catalogues.id, server: catalogues.server, version: catalogues.version })
    .from(catalogues)
    .where(and(eq(catalogues.projectId, projectId), isAnyOf(catalogues.id, catalogueIds)))
    .orderBy(catalogues.server);
  return { witnesses, catalogues: versions };
}

/** Newest first, with those of the conversations that were merged into this one. */
export async function loadRevisions(
  db: Database,
  projectId: string,
  { id, revisionId }: Pick<ListedConversation, "id" | "revisionId">,
): Promise<PastRevision[]> {
  const retired = await db
    .select({ id: conversationRedirects.fromId })
    .from(conversationRedirects)
    .where(and(eq(conversationRedirects.projectId, projectId), eq(conversationRedirects.toId, id)));
  const isItsOwn = or(
    isAnyOf(revisions.conversationId, [id, ...retired.map((row) => row.id)]),
    revisionId === null ? undefined : eq(revisions.id, revisionId),
  );
  const found = await db
    .select({
      id: revisions.id,
      callCount: sql<number>`cardinality(${revisions.callIds})`,
      createdAt: revisions.createdAt,
    })
    .from(revisions)
    .where(and(eq(revisions.projectId, projectId), isItsOwn))
    .orderBy(desc(revisions.createdAt), revisions.id)
    .limit(MOST_REVISIONS);

  const revisionIds = found.map((revision) => revision.id);
  const given = await db
    .select({
      id: grades.id,
      revisionId: grades.revisionId,
      result: grades.result,
      reason: grades.reason,
      gradedBy: grades.gradedBy,
      graderVersion: grades.graderVersion,
      createdAt: grades.createdAt,
    })
    .from(grades)
    .where(and(eq(grades.projectId, projectId), inArray(grades.revisionId, revisionIds)))
    .orderBy(desc(grades.createdAt));
  return found.map((revision) => ({
    ...revision,
    grades: given.filter((grade) => grade.revisionId === revision.id),
  }));
}
