import { z } from "zod";
import type { ItemKey } from "@/lib/calibration/answers";
import { FLAGS } from "@/lib/model/label";

const draftSchema = z.object({ note: z.string(), flags: z.array(z.enum(FLAGS)) });

/** What a reviewer has said of an item, short of a verdict. */
export type Draft = z.output<typeof draftSchema>;

export const EMPTY_DRAFT: Draft = { note: "", flags: [] };

/** A draft stays in the browser until the server has the label, so a reload loses no note. */
export function draftsOf(reviewer: string) {
  const keyOf = ({ roundId, position }: ItemKey) => `draft ${reviewer} ${roundId} ${position}`;
  return {
    read(item: ItemKey): Draft {
      const stored = withStorage((storage) => JSON.parse(storage.getItem(keyOf(item)) ?? "null"));
      return draftSchema.safeParse(stored).data ?? EMPTY_DRAFT;
    },
    write: (item: ItemKey, { note, flags }: Draft) =>
      withStorage((storage) => storage.setItem(keyOf(item), JSON.stringify({ note, flags }))),
    forget: (item: ItemKey) => withStorage((storage) => storage.removeItem(keyOf(item))),
  };
}

/** A browser may refuse storage, and review must work all the same. */
function withStorage<Value>(use: (storage: Storage) => Value): Value | null {
  try {
    return use(window.localStorage);
  } catch {
    return null;
  }
}
