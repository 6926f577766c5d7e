import { setTimeout as sleep } from "node:timers/promises";
import { isOutage } from "@/db/unreachable";

/** About a minute in all: long enough for a restart, and within a judgement's lease. */
const PAUSES_MS = [250, 1_000, 2_000, 4_000, 8_000, 15_000, 15_000, 15_000];

/** Repeats a query while the database is away. A paid answer exists only in memory until it is stored. */
export async function outlastOutage<Value>(query: () => Promise<Value>): Promise<Value> {
  for (const pause of PAUSES_MS) {
    try {
      return await query();
    } catch (error) {
      if (!isOutage(error)) throw error;
      await sleep(pause);
    }
  }
  return query();
}
