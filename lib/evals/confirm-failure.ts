import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { holdRevision } from "@/db/locks";
import { conversations } from "@/db/schema/conversations";
import { type EvalCaseRow, evalCases } from "@/db/schema/evals";
import { grades } from "@/db/schema/grades";
import { occurrences, patternVariants } from "@/db/schema/patterns";
import { requireRevisionCalls } from "@/lib/calibration/revision-calls";
import { itsGrade } from "@/lib/conversations/standing-sql";
import { ITS_VARIANT } from "@/lib/counts/occurrence-sql";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { loadExamples } from "@/lib/fixes/examples";
import { requirePatternRow } from "@/lib/fixes/find-pattern";
import { asksOf } from "@/lib/model/call";
import { type Expectation, NO_EXPECTATION } from "@/lib/model/evals";
import type { Evidence } from "@/lib/model/grade";
import { cameUpShort, type ReadCall } from "@/lib/model/reading";
import type { Result } from "@/lib/model/results";
import { lastOf, type NonEmpty } from "@/lib/util/collections";
import { UserError } from "@/lib/util/errors";
import { uuidOf } from "@/lib/util/hash";
import type { EvalCase } from "./eval-case";
import { describeCases, listCases } from "./list-cases";

/** A follow-up such as "and who owns it?" means nothing without the asks before it. */
const MAX_ASKS = 5;

interface Grounds {
  rule: string | null;
  evidence: Evidence[];
}

function expectationFrom(blank: Evidence | undefined): Expectation {
  return { ...NO_EXPECTATION, filled: blank?.quote ? [blank.quote] : [] };
}

/** Picks the one call that shows the failure, and what its answer should have had. */
function draftFailure(
  calls: NonEmpty<ReadCall>,
  citedIds: readonly string[] = [],
  grade?: Grounds,
) {
  const cited = calls.filter(({ id }) => citedIds.includes(id));
  const suspects = cited.length > 0 ? cited : calls;
  const blank = grade?.rule === "blank_field" ? grade.evidence.at(-1) : undefined;
  const withBlank = suspects.find(({ id }) => id === blank?.callId);
  const call = withBlank ?? suspects.find(cameUpShort) ?? suspects.at(-1) ?? lastOf(calls);

  const upToIt = calls.slice(0, calls.indexOf(call) + 1);
  const asks = asksOf(upToIt).length > 0 ? asksOf(upToIt) : asksOf(calls).slice(0, 1);
  const holderOf = (ask: string) => calls.find((candidate) => candidate.ask === ask)?.id ?? [];
  return {
    callId: call.id,
    askCallIds: asks.slice(-MAX_ASKS).flatMap(holderOf),
    server: call.server,
    customer: call.customer,
    expectation: expectationFrom(withBlank && blank),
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
  const [occurrence] = await db
    .select({ variantId: occurrences.variantId, callIds: occurrences.callIds })
    .from(occurrences)
    .innerJoin(patternVariants, ITS_VARIANT)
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
): Promise<EvalCaseRow> {
  const calls = await requireRevisionCalls(db, projectId, revisionId);
  const [first] = calls;
  const occurrence = await findOccurrence(db, projectId, first.conversationId, patternId);
  const grade = await findGrade(db, projectId, first.conversationId);
  const draft = draftFailure(calls, occurrence?.callIds, grade);
  return {
    ...{ ...draft, projectId, revisionId, result, author },
    id: uuidOf([revisionId, draft.callId]),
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

/** Makes the eval case of a failure and gives its id. Confirming it again adds none. */
export async function confirmFailure(
  db: Database,
  projectId: string,
  confirmation: Confirmation,
): Promise<string> {
  return storeCase(db, await draftCase(db, projectId, confirmation));
}

const CASES_PER_PATTERN = 3;

async function draftFromExamples(db: Database, project: ProjectScope, id: string, author: string) {
  const { id: patternId, result } = await requirePatternRow(db, project.id, id);
  const examples = await loadExamples(db, { project, patternId, filters: {} }, CASES_PER_PATTERN);
  const rows: EvalCaseRow[] = [];
  for (const { revisionId, effect } of examples) {
    if (revisionId === null) continue;
    const found = { patternId, result: effect === "failed" ? result : null };
    rows.push(await draftCase(db, project.id, { ...found, revisionId, author }));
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

/** The ids of the pattern's cases. If it has none, its examples become some. */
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
