import { and, between, eq, isNotNull, isNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import type { JudgeSettings } from "@/db/schema/judge";

const BATCH_SIZE = 1_000;
/** A person's pause is longer than an agent's, and a conversation that goes on is paid for again. */
const SETTLING_TIMES = 20;

export const isDecidedByRules = sql`${conversations.gradedBy} is not distinct from 'rules'`;

/**
 * Whether a conversation is in a sample. Its lot is a hash of the call that opened it, so it stays
 * in or out as it grows, and a larger sample holds every smaller one.
 */
export function isDrawn(rate: number | SQL): SQL {
  const digest = sql`sha256(convert_to(${conversations.askCallId}, 'UTF8'))`;
  const lot = sql`('x' || left(encode(${digest}, 'hex'), 8))::bit(32)::bigint / 4294967296.0`;
  return sql`${lot} < (${rate})::float8`;
}

/** Graded by the rules, quiet for long enough, and not yet considered for the judge. */
export function awaitsDraw(liveSince: SQLWrapper, settleSeconds: number): SQL | undefined {
  const quietSince = sql`now() - make_interval(secs => ${settleSeconds * SETTLING_TIMES})`;
  return and(
    isNull(conversations.judgeState),
    isNotNull(conversations.gradeId),
    isNull(conversations.dueAt),
    // Stored times are rounded to the millisecond, perhaps upwards.
    between(conversations.lastReceivedAt, liveSince, sql`${quietSince} + interval '1 ms'`),
  );
}

/** Queues or passes over one batch of conversations, and returns its size. */
export async function drawSample(
  db: Database,
  { projectId, sampleRate, auditRate }: JudgeSettings,
  settleSeconds: number,
): Promise<number> {
  const inProject = eq(conversations.projectId, projectId);
  const liveSince = sql`(select live_since from judge_settings where project_id = ${projectId})`;
  const batch = db
    .select({ id: conversations.id })
    .from(conversations)
    .where(and(inProject, awaitsDraw(liveSince, settleSeconds)))
    .limit(BATCH_SIZE)
    .for("update", { skipLocked: true });

  const drawn = await db
    .update(conversations)
    .set({
      judgeState: sql`case
        when ${isDecidedByRules} and ${isDrawn(auditRate)} then 'waiting'
        when ${isDecidedByRules} then 'not_needed'
        when ${isDrawn(sampleRate)} then 'waiting'
        else 'not_sampled'
      end`,
      judgeProbability: sql`case when ${isDecidedByRules} then 1 else ${sampleRate}::float8 end`,
    })
    .where(and(inProject, sql`${conversations.id} = any(array(${batch}))`))
    .returning({ id: conversations.id });
  return drawn.length;
}
