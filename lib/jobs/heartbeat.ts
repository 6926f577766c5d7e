import { randomUUID } from "node:crypto";
import { eq, lt, or, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { workers } from "@/db/schema/workers";
import { repeat } from "@/lib/runtime/repeat";

const BEAT_INTERVAL_MS = 5_000;

/** Returns how to stop, which tells the screens at once. */
export async function startHeartbeat(db: Database): Promise<() => Promise<void>> {
  const id = randomUUID();
  const seenAt = sql`now()`;

  async function beat(): Promise<void> {
    await db
      .insert(workers)
      .values({ id, seenAt })
      .onConflictDoUpdate({ target: workers.id, set: { seenAt } });
  }

  await beat();
  const stopBeating = repeat("The heartbeat", BEAT_INTERVAL_MS, beat);
  return async () => {
    await stopBeating();
    const longDead = lt(workers.seenAt, sql`now() - interval '1 day'`);
    await db.delete(workers).where(or(eq(workers.id, id), longDead));
  };
}
