import { and, desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type PatternRow, patternEvents, patterns } from "@/db/schema/patterns";
import { databaseTime } from "@/db/sql";
import { STATUS_LABELS, type Status } from "@/lib/model/patterns";
import { UserError } from "@/lib/util/errors";
import { storableText, truncate } from "@/lib/util/text";
import { checkFix, planCheck } from "./check-fix";
import { onsetOf } from "./exposure";
import { changePattern, isPattern } from "./find-pattern";

const MAX_NOTE = 2_000;

/** The statuses that a person or an integration can set. Only traffic verifies and regresses. */
const CHOSEN_STATUSES = ["open", "ticketed", "fixed", "wont_fix"] as const satisfies Status[];
export type ChosenStatus = (typeof CHOSEN_STATUSES)[number];

const NEXT: Record<Status, ChosenStatus[]> = {
  open: ["ticketed", "fixed", "wont_fix"],
  ticketed: ["fixed", "wont_fix", "open"],
  fixed: ["ticketed", "wont_fix", "open"],
  verified: ["open"],
  regressed: ["ticketed", "fixed", "wont_fix", "open"],
  wont_fix: ["ticketed", "fixed", "open"],
};

export function nextStatuses(from: Status): ChosenStatus[] {
  return NEXT[from];
}

export function parseChosenStatus(text: string): ChosenStatus {
  const status = CHOSEN_STATUSES.find((one) => one === text);
  if (status) return status;
  throw new UserError("invalid_input", `The status must be one of ${CHOSEN_STATUSES.join(", ")}.`);
}

export interface Change {
  /** Who made it: a person's email, or an integration's name. */
  actor: string | null;
  note?: string;
  /** When it took effect, such as when a fix was deployed. Now, by default. */
  at?: Date;
}

/** The caller holds the lock on patterns. */
export async function recordStatus(
  tx: Database,
  { projectId, id }: PatternRow,
  values: Partial<PatternRow> & { status: Status },
  { actor, note }: Change,
): Promise<void> {
  await tx.update(patterns).set(values).where(isPattern(projectId, id));
  await tx.insert(patternEvents).values({
    projectId,
    patternId: id,
    status: values.status,
    actor,
    note: note ? storableText(truncate(note, MAX_NOTE)) : null,
  });
}

/** A tracker's clock, or a person's, may be this far ahead of the database's. */
const CLOCK_SKEW_MS = 300_000;

export const isInFuture = (at: Date, now: Date) => at.getTime() - now.getTime() > CLOCK_SKEW_MS;

/** With no traffic on one side of it, a fix could never be measured. */
async function checkTimeOfFix(tx: Database, pattern: PatternRow, at: Date, now: Date) {
  const refuse = (why: string) => new UserError("invalid_input", `The time of the fix ${why}`);
  if (isInFuture(at, now)) throw refuse("lies in the future. Mark it fixed once it is deployed.");
  const onset = await onsetOf(tx, pattern, null);
  if (onset && at < onset) {
    throw refuse("is before the pattern first struck. Mark it fixed with a later time.");
  }
}

async function effectsOf(tx: Database, pattern: PatternRow, to: ChosenStatus, at: Date) {
  if (to === "ticketed") return { ticketedAt: at };
  if (to !== "fixed") return {};
  const fixCheck = await checkFix(tx, pattern, at, await planCheck(tx, pattern, at));
  return { fixedAt: at, fixCheck, checkedAt: null };
}

/** Doing it twice changes nothing, so an integration may repeat itself after a crash. */
export function setStatus(
  db: Database,
  projectId: string,
  id: string,
  status: ChosenStatus,
  change: Change,
): Promise<void> {
  return changePattern(db, projectId, id, async (tx, pattern) => {
    if (pattern.status === status || (status === "fixed" && pattern.status === "verified")) return;
    if (!NEXT[pattern.status].includes(status)) {
      const [from, to] = [STATUS_LABELS[pattern.status], STATUS_LABELS[status]];
      throw new UserError(
        "conflict",
        `A pattern cannot go from “${from}” to “${to}”. Reopen it first.`,
      );
    }
    const now = await databaseTime(tx);
    if (status === "fixed" && change.at) await checkTimeOfFix(tx, pattern, change.at, now);
    const effects = await effectsOf(tx, pattern, status, change.at ?? now);
    await recordStatus(tx, pattern, { ...effects, status }, change);
  });
}

export type PatternEvent = typeof patternEvents.$inferSelect;

/** Newest first. */
export function loadHistory(db: Database, projectId: string, id: string): Promise<PatternEvent[]> {
  return db
    .select()
    .from(patternEvents)
    .where(and(eq(patternEvents.projectId, projectId), eq(patternEvents.patternId, id)))
    .orderBy(desc(patternEvents.ordinal));
}
