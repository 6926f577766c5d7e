import type { Database } from "@/db/client";
import { isDeadlock, isOutage } from "@/db/unreachable";
import { logFault } from "@/lib/runtime/log";
import { isNonEmpty, type NonEmpty } from "@/lib/util/collections";

export type Attempt<Item, Result> = { done: Item[]; result: Result } | { failed: Item };

/**
 * Works on all the items or, if that fails, on the first half, and so on down to the first item,
 * which is then the one at fault. So one that cannot be processed never holds up the rest.
 */
export async function doWhatWorks<Item, Result>(
  tx: Database,
  items: NonEmpty<Item>,
  work: (savepoint: Database, items: NonEmpty<Item>) => Promise<Result>,
  nameOf: (item: Item) => string,
): Promise<Attempt<Item, Result>> {
  try {
    return { done: items, result: await tx.transaction((savepoint) => work(savepoint, items)) };
  } catch (error) {
    if (isOutage(error)) throw error;
    if (isDeadlock(error)) return doWhatWorks(tx, items, work, nameOf);
    const half = items.slice(0, Math.floor(items.length / 2));
    if (isNonEmpty(half)) return doWhatWorks(tx, half, work, nameOf);
    logFault(error, `${nameOf(items[0])} failed, and is set aside`);
    return { failed: items[0] };
  }
}
