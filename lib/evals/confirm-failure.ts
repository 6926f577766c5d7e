import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { holdRevision } from "@/db/locks";
import { conversations } from "@/db/schema/conversations";
import { type EvalCaseRow, evalCases } from "@/db/schema/evals";
import { grades } from "@/db/schema/grades";
import { occurrences, patterns, patternVariants } from "@/db/schema/patterns";
import { requireRevisionCalls } from "@/lib/calibration/revision-calls";
import { itsGrade } from "@/lib/conversations/standing-sql";
import { ITS_VARIANT } from "@/lib/counts/occurrence-sql";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { loadExamples } from "@/lib/fixes/examples";
import { requirePatternRow } from "@/lib/fixes/find-pattern";
import { asksOf } from "@/lib/model/call";
import type { ReadCall } from "@/lib/model/reading";
import type { Result } from "@/lib/model/results";
import { listDrifts } from "@/lib/signals/drift/check-drift";
import type { NonEmpty } from "@/lib/util/collections";
import { UserError } from "@/lib/util/errors";
import { uuidOf } from "@/lib/util/hash";
import type { EvalCase } from "./eval-case";
import { describeCases, listCases } from "./list-cases";
import { findSymptom, type Symptom } from "./symptom";

/** A follow-up such as "and who owns it?" means nothing without the asks before it. */
const MAX_ASKS = 5;

function draftFailure(calls: NonEmpty<ReadCall>, { call, expectation }: Symptom) {
  const upToIt = calls.slice(0, calls.indexOf(call) + 1);
  const asks = asksOf(upToIt).length > 0 ? asksOf(upToIt) : asksOf(calls).slice(0, 1);
  const holderOf = (ask: string) => calls.find((candidate) => candidate.ask === ask)?.id ?? [];
  return {
    callId: call.id,
    askCallIds: asks.slice(-MAX_ASKS).flatMap(holderOf),
    server: call.server,
    customer: call.customer,
    expectation,
  };
}

export interface Confirmation {
  revisionId: string;
  /** What the person found. Null for a fault that the agent worked around. */
  result: Result | null;
  author: string;
  /** Which of the conversation's causes is meant. By default, the one that failed it. */
  patternId?: string;
}

async function findOccurrence(db: Database, projectId: string, id: string, patternId?: string) {
  const { variantId, callIds, wording } = occurrences;
  const [occurrence] = await db
    .select({ variantId, callIds, wording, tool: patternVariants.tool, kind: patterns.kind })
    .from(occurrences)
    .innerJoin(patternVariants, ITS_VARIANT)
    // By its origin, since a merge may have brought it into a pattern of another kind.
    .innerJoin(
      patterns,
      and(eq(patterns.projectId, projectId), eq(patterns.id, patternVariants.originId)),
    )
    .where(
      and(
        eq(occurrences.projectId, projectId),
        eq(occurrences.conversationId, id),
        patternId ? eq(patternVariants.patternId, patternId) : eq(occurrences.effect, "failed"),
      ),
    )
    .orderBy(patternVariants.ordinal);
  return occurrence;
}

async function findGrade(db: Database, projectId: string, id: string) {
  const [grade] = await db
    .select({ rule: grades.rule, evidence: grades.evidence })
    .from(conversations)
    .innerJoin(grades, itsGrade)
    .where(and(eq(conversations.projectId, projectId), eq(conversations.id, id)));
  return grade;
}

async function draftCase(
  db: Database,
  projectId: string,
  { revisionId, result, author, patternId }: Confirmation,
): Promise<EvalCaseRow | null> {
  const calls = await requireRevisionCalls(db, projectId, revisionId);
  const [first] = calls;
  const occurrence = await findOccurrence(db, projectId, first.conversationId, patternId);
  const { kind = "failure", callIds = [], tool, wording } = occurrence ?? {};
  const grade = await findGrade(db, projectId, first.conversationId);
  const drifts = (kind === "drift" ? await listDrifts(db, projectId) : []).filter(
    (drift) => drift.tool === tool && drift.field === wording,
  );
  const symptom = findSymptom(calls, { kind, callIds, grade, drifts });
  if (!symptom) return null;
  // One call can show a drift or a bulk as well as a failure, and each takes a check of its own.
  const check = kind === "drift" || kind === "friction" ? [occurrence?.variantId ?? null] : [];
  return {
    ...{ ...draftFailure(calls, symptom), projectId, revisionId, result, author },
    id: uuidOf([revisionId, symptom.call.id, ...check]),
    kind: "failure",
    variantId: occurrence?.variantId ?? null,
    ask: null,
    sourceCallId: null,
    calls: null,
    createdAt: new Date(),
    retiredAt: null,
  };
}

async function storeCase(db: Database, row: EvalCaseRow): Promise<string> {
  const { projectId, revisionId, result, variantId } = row;
  await db.transaction(async (tx) => {
    if (!(await holdRevision(tx, projectId, revisionId ?? ""))) {
      throw new UserError("not_found", "This conversation's calls have been erased.");
    }
    await tx
      .insert(evalCases)
      .values(row)
      .onConflictDoUpdate({
        target: [evalCases.projectId, evalCases.id],
        set: { result, variantId, retiredAt: null },
      });
  });
  return row.id;
}

export const noCaseError = () =>
  new UserError(
    "conflict",
    "No single recorded call shows this fault, so a replay could not fail on it. Write a case on the Evals screen instead.",
  );

/** Makes the eval case of a failure and gives its id. Confirming it again adds none. */
export async function confirmFailure(
  db: Database,
  projectId: string,
  confirmation: Confirmation,
): Promise<string> {
  const row = await draftCase(db, projectId, confirmation);
  if (!row) throw noCaseError();
  return storeCase(db, row);
}

const CASES_PER_PATTERN = 3;

async function draftFromExamples(db: Database, project: ProjectScope, id: string, author: string) {
  const { id: patternId, result } = await requirePatternRow(db, project.id, id);
  const examples = await loadExamples(db, { project, patternId, filters: {} }, CASES_PER_PATTERN);
  const rows: EvalCaseRow[] = [];
  for (const { revisionId, effect } of examples) {
    if (revisionId === null) continue;
    const found = { patternId, result: effect === "failed" ? result : null };
    const row = await draftCase(db, project.id, { ...found, revisionId, author });
    if (row) rows.push(row);
  }
  return rows;
}

/** The pattern's cases or, while it has none, those that confirming it would make. */
export async function proposeCases(
  db: Database,
  project: ProjectScope,
  patternId: string,
): Promise<EvalCase[]> {
  const stored = await listCases(db, project.id, { patternId });
  if (stored.length > 0) return stored;
  const drafts = await draftFromExamples(db, project, patternId, "");
  return describeCases(
    db,
    project.id,
    drafts.map((row) => ({ row, patternId })),
  );
}

/** The ids of the pattern's cases. If it has none, those of its examples that show it become some. */
export async function confirmPattern(
  db: Database,
  project: ProjectScope,
  id: string,
  author: string,
): Promise<string[]> {
  const { id: patternId } = await requirePatternRow(db, project.id, id);
  const ids = (await listCases(db, project.id, { patternId })).map((stored) => stored.id);
  if (ids.length > 0) return ids;
  for (const row of await draftFromExamples(db, project, patternId, author)) {
    ids.push(await storeCase(db, row));
  }
  return ids;
}
