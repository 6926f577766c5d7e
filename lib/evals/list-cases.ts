import { and, desc, eq, isNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type EvalCaseRow, evalCases } from "@/db/schema/evals";
import { patternVariants } from "@/db/schema/patterns";
import { isAnyOf } from "@/db/sql";
import { loadCallsById } from "@/lib/calls/select-calls";
import { type EvalCase, failureSubject, writtenSubject } from "./eval-case";

export interface CaseQuery {
  ids?: readonly string[];
  /** A live pattern. */
  patternId?: string;
  revisionId?: string;
  withRetired?: boolean;
}

/** The newest first. A failure whose call is no longer stored is left out. */
export async function listCases(
  db: Database,
  projectId: string,
  { ids, patternId, revisionId, withRetired }: CaseQuery = {},
): Promise<EvalCase[]> {
  const rows = await db
    .select({ row: evalCases, patternId: patternVariants.patternId })
    .from(evalCases)
    .leftJoin(
      patternVariants,
      and(eq(patternVariants.projectId, projectId), eq(patternVariants.id, evalCases.variantId)),
    )
    .where(
      and(
        eq(evalCases.projectId, projectId),
        ids && isAnyOf(evalCases.id, ids),
        patternId ? eq(patternVariants.patternId, patternId) : undefined,
        revisionId ? eq(evalCases.revisionId, revisionId) : undefined,
        withRetired ? undefined : isNull(evalCases.retiredAt),
      ),
    )
    .orderBy(desc(evalCases.createdAt), evalCases.id);

  return describeCases(db, projectId, rows);
}

export async function describeCases(
  db: Database,
  projectId: string,
  rows: readonly { row: EvalCaseRow; patternId: string | null }[],
): Promise<EvalCase[]> {
  const callIds = rows.flatMap(({ row }) => [row.callId ?? [], row.askCallIds ?? []].flat());
  const calls = new Map(
    (await loadCallsById(db, projectId, callIds)).map((call) => [call.id, call]),
  );

  return rows.flatMap(({ row, patternId }): EvalCase[] => {
    const { id, kind, server, customer, expectation, result, author, createdAt, retiredAt } = row;
    const about = { id, kind, server, customer, expectation, result, author, createdAt, retiredAt };
    if (row.callId === null)
      return [{ ...about, ...writtenSubject(row), patternId, conversationId: null }];

    const call = calls.get(row.callId);
    if (!call) return [];
    const asks = (row.askCallIds ?? []).flatMap((askId) => calls.get(askId)?.ask ?? []);
    const subject = failureSubject(call, asks, row);
    return [{ ...about, ...subject, patternId, conversationId: call.conversationId }];
  });
}
