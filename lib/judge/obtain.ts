import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type JudgementRow, judgements } from "@/db/schema/judge";
import type { JudgeAnswer, JudgeFaultKind, JudgePurpose, JudgeView } from "@/lib/model/judge";
import { logFault } from "@/lib/runtime/log";
import { repeat } from "@/lib/runtime/repeat";
import { askJudge, type Watcher } from "./ask-judge";
import { isOfProgram, isOurChoice, isPassing, JudgeFault } from "./faults";
import { noteAnswer, noteFault } from "./health";
import type { Judge } from "./judge";
import {
  judgementId,
  LEASE_SECONDS,
  leaseEnd,
  leaseJudgement,
  loadJudgement,
  updateJudgement,
} from "./judgements";
import { loadSubject, type SubjectRef } from "./load-subject";
import { outlastOutage } from "./outlast-outage";
import { loadJudgeSettings } from "./settings";
import { dailyBudget, loadUsage, maySpend, recordUsage } from "./usage";

/** The waits, in seconds, after faults that cost nothing. After the last, a person decides. */
const RETRY_AFTER = [15, 60, 300, 1_800, 7_200, 28_800];

export type Obtained =
  | { kind: "answer"; answer: JudgeAnswer }
  | { kind: "failed"; fault: JudgeFaultKind }
  /** No fault means that someone else is asking just now. */
  | { kind: "later"; fault: JudgeFaultKind | null; seconds: number };

interface Order {
  subject: SubjectRef;
  purpose: JudgePurpose;
  view?: JudgeView;
}

export async function hasBudget(db: Database, judge: Judge, purpose: JudgePurpose) {
  const budget = dailyBudget(await loadJudgeSettings(db, judge.projectId), judge.config);
  return maySpend(await loadUsage(db, judge.projectId, 1), budget, purpose);
}

function bookkeeper(db: Database, judge: Judge, row: JudgementRow, purpose: JudgePurpose): Watcher {
  return {
    async onPaid(tokens) {
      await outlastOutage(() => recordUsage(db, judge.projectId, purpose, tokens));
      await outlastOutage(() =>
        updateJudgement(db, row, {
          inputTokens: sql`${judgements.inputTokens} + ${tokens.inputTokens}`,
          outputTokens: sql`${judgements.outputTokens} + ${tokens.outputTokens}`,
        }),
      );
    },
    async onProgress(progress) {
      await outlastOutage(() => updateJudgement(db, row, { progress }));
      const mayGoOn = await outlastOutage(() => hasBudget(db, judge, purpose));
      if (!mayGoOn) throw new JudgeFault("budget");
    },
  };
}

async function ask(db: Database, judge: Judge, row: JudgementRow, order: Order) {
  const stopRenewing = repeat("Renewing a lease", (LEASE_SECONDS * 1000) / 4, () =>
    updateJudgement(db, row, { leasedUntil: leaseEnd }),
  );
  try {
    const subject = await outlastOutage(() => loadSubject(db, judge.projectId, order.subject));
    if (!subject) throw new JudgeFault("unreadable", "Some of its calls have been erased.");
    const { view = "everything", purpose } = order;
    const question = { subject, teaching: judge.teaching, view, progress: row.progress };
    return await askJudge(judge.access, question, bookkeeper(db, judge, row, purpose));
  } catch (error) {
    if (error instanceof JudgeFault) return error;
    // One conversation that trips us up must not stop the rest, nor be paid for again and again.
    logFault(error, "Judging a conversation failed");
    return new JudgeFault("unreadable", "The worker's log has the cause.");
  } finally {
    await stopRenewing();
  }
}

async function recordFault(db: Database, row: JudgementRow, fault: JudgeFault): Promise<Obtained> {
  const { kind, detail, retryAfterSeconds } = fault;
  const lastWait = isOfProgram(kind) || isOurChoice(kind) ? RETRY_AFTER.at(-1) : undefined;
  const wait = isPassing(kind) ? (RETRY_AFTER[row.setbacks] ?? lastWait) : undefined;
  await updateJudgement(db, row, {
    leasedUntil: null,
    fault: kind,
    faultDetail: detail,
    setbacks: row.setbacks + (isOurChoice(kind) ? 0 : 1),
    givenUpAt: wait === undefined ? sql`now()` : null,
  });
  if (!isOurChoice(kind)) await noteFault(db, row.projectId, fault);
  if (wait === undefined) return { kind: "failed", fault: kind };
  return { kind: "later", fault: kind, seconds: Math.max(wait, retryAfterSeconds) };
}

/** The judge's answer: stored if anyone has paid for it, and otherwise asked for now. */
export async function obtainAnswer(db: Database, judge: Judge, order: Order): Promise<Obtained> {
  const { projectId, spec } = judge;
  const key = { projectId, id: judgementId(spec, order.subject, order.view) };
  const leased = await leaseJudgement(db, key, order.subject.revisionId);
  if (!leased) {
    const { answer, givenUpAt, fault } = (await loadJudgement(db, key)) ?? {};
    if (answer) return { kind: "answer", answer };
    if (givenUpAt && fault) return { kind: "failed", fault };
    return { kind: "later", fault: null, seconds: LEASE_SECONDS };
  }

  const answer = await ask(db, judge, leased, order);
  if (answer instanceof JudgeFault) return recordFault(db, leased, answer);
  const cleared = { leasedUntil: null, progress: null, fault: null, faultDetail: null };
  await outlastOutage(() => updateJudgement(db, key, { answer, ...cleared }));
  await noteAnswer(db, projectId);
  return { kind: "answer", answer };
}
