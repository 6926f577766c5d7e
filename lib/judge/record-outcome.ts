import { and, eq, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import type { Database } from "@/db/client";
import { lockConversations } from "@/db/locks";
import { conversationDigests, conversations, revisions } from "@/db/schema/conversations";
import { grades } from "@/db/schema/grades";
import type { Evidence } from "@/lib/model/grade";
import type { AskPart, JudgeAnswer } from "@/lib/model/judge";
import { RESULT_TABLE } from "@/lib/model/results";
import { recordIntentProposal } from "@/lib/taxonomy/judged-intents";
import { uuidOf } from "@/lib/util/hash";
import { searchTerms } from "@/lib/util/text";
import type { Obtained } from "./obtain";
import type { Claimed } from "./queue";

type Changes = PgUpdateSetSource<typeof conversations>;

export interface Provenance {
  graderVersion: number;
  probability: number;
}

function evidenceFor({ text, served, callIds }: AskPart): Evidence[] {
  const note = `${served ? "Serves" : "Does not serve"}: ${text}`;
  return callIds.map((callId) => ({ callId, part: "response", quote: null, note }));
}

/** Returns how the conversation changes. An audit is kept beside the rules' grade, which stands. */
async function storeGrade(
  tx: Database,
  { conversation, standing }: Claimed,
  { result, reason, infra, ...findings }: JudgeAnswer,
  provenance: Provenance,
): Promise<Changes> {
  const { projectId, revisionId, catalogueIds, witnessCallIds, inputsHash } = standing;
  const id = uuidOf([revisionId, provenance.graderVersion, "judge", inputsHash]);
  await tx
    .insert(grades)
    .values({
      ...{ projectId, id, revisionId, catalogueIds, witnessCallIds, inputsHash },
      ...{ result, reason, infra, findings },
      ...provenance,
      gradedBy: "judge",
      evidence: findings.parts.flatMap(evidenceFor),
    })
    .onConflictDoNothing();

  const done = { judgeState: "done", judgeFault: null } as const;
  if (conversation.gradedBy === "rules") return done;
  return { ...done, verdict: RESULT_TABLE[result].verdict, result, gradedBy: "judge", gradeId: id };
}

function setback(outcome: Exclude<Obtained, { kind: "answer" }>): Changes {
  if (outcome.kind === "failed") return { judgeState: "failed", judgeFault: outcome.fault };
  return {
    judgeFault: outcome.fault ?? undefined,
    judgeHeldUntil: sql`now() + make_interval(secs => ${outcome.seconds})`,
  };
}

async function makeSearchable(tx: Database, { conversation }: Claimed, reason: string) {
  const { projectId, conversationId, terms } = conversationDigests;
  await tx
    .update(conversationDigests)
    .set({ terms: sql`${terms} || ${searchTerms(reason).join(" ")}::tsvector` })
    .where(and(eq(projectId, conversation.projectId), eq(conversationId, conversation.id)));
}

/** False once it has been erased. The lock makes an erasure wait, so that it finds the new grade. */
async function holdRevision(tx: Database, { standing }: Claimed): Promise<boolean> {
  const held = await tx
    .select({ id: revisions.id })
    .from(revisions)
    .where(and(eq(revisions.projectId, standing.projectId), eq(revisions.id, standing.revisionId)))
    .for("key share");
  return held.length > 0;
}

/** Writes what came of asking about a claimed conversation, and lets go of it. */
export function recordOutcome(
  db: Database,
  claimed: Claimed,
  outcome: Obtained,
  provenance: Provenance,
): Promise<void> {
  const { projectId, id, gradeId } = claimed.conversation;
  return db.transaction(async (tx) => {
    if (!(await holdRevision(tx, claimed))) return;
    const [now] = await lockConversations(tx, projectId, eq(conversations.id, id));
    const changes =
      outcome.kind === "answer"
        ? await storeGrade(tx, claimed, outcome.answer, provenance)
        : setback(outcome);

    // One that has moved on meanwhile is left to settling, which finds the grade if it still fits.
    const isUnchanged = now?.gradeId === gradeId;
    await tx
      .update(conversations)
      .set({ judgeHeldUntil: null, ...(isUnchanged && changes) })
      .where(and(eq(conversations.projectId, projectId), eq(conversations.id, id)));
    if (isUnchanged && outcome.kind === "answer") {
      const { reason, intent } = outcome.answer;
      await makeSearchable(tx, claimed, reason);
      if (intent) await recordIntentProposal(tx, projectId, id, intent);
    }
  });
}
