import { randomUUID } from "node:crypto";
import type { Database } from "@/db/client";
import { markTimes } from "@/db/daily-counts";
import { conversations } from "@/db/schema/conversations";
import { RESULT_TABLE, type Result } from "@/lib/model/results";
import { NOON } from "./calls";

export type Fields = Partial<typeof conversations.$inferInsert>;

export const graded = (result: Result, fields: Fields = {}): Fields => ({
  result,
  verdict: RESULT_TABLE[result].verdict,
  ...fields,
});

export const times = (count: number, fields: Fields): Fields[] => Array(count).fill(fields);

/** Conversations without calls, for tests of the queries that scan them. */
export async function insertConversations(db: Database, projectId: string, rows: Fields[]) {
  const whole = rows.map((fields) => ({
    projectId,
    id: randomUUID(),
    threadKey: "thread",
    servers: [],
    startedAt: NOON,
    endedAt: NOON,
    callCount: 1,
    failedCallCount: 0,
    ...fields,
  }));
  await db.insert(conversations).values(whole);
  await markTimes(
    db,
    projectId,
    whole.map(({ startedAt }) => startedAt),
  );
}
