import { z } from "zod";
import type { ItemKey, Reveal } from "@/lib/calibration/answers";
import type { Progress } from "@/lib/calibration/queue";
import { type Answer, FLAGS } from "@/lib/model/label";
import type { ReviewItem } from "@/lib/screens/review/review-item";

const draftSchema = z.object({ note: z.string(), flags: z.array(z.enum(FLAGS)) });

/** What a reviewer has said of an item, short of a verdict. */
export type Draft = z.output<typeof draftSchema>;

const EMPTY_DRAFT: Draft = { note: "", flags: [] };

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

export interface QueuedItem extends ReviewItem {
  draft: Draft;
}

/** An answer given in this visit. With neither a reveal nor a problem, it is on its way. */
export interface Given {
  item: ReviewItem;
  answer: Answer;
  reveal: Reveal | null;
  problem: string | null;
}

export interface QueueState {
  /** The first is on screen. */
  waiting: QueuedItem[];
  /** Oldest first. */
  given: Given[];
  /** The server's, as of its last reply. */
  progress: Progress;
  /** The reviewer's labels in this round, counting those on their way. */
  mine: number;
  /** Why no more items could be fetched, or an undo did not reach the server. */
  problem: string | null;
}

export type QueueEvent =
  | { kind: "dealt"; items: QueuedItem[]; progress: Progress }
  | { kind: "drafted"; draft: Draft }
  | { kind: "answered"; answer: Answer }
  | { kind: "settled"; answer: Answer; reveal: Reveal | null; problem: string | null }
  | { kind: "undone" }
  | { kind: "failed"; problem: string };

export function initialQueue(progress: Progress): QueueState {
  return { waiting: [], given: [], progress, mine: progress.mine, problem: null };
}

export function advanceQueue(state: QueueState, event: QueueEvent): QueueState {
  const { waiting, given, mine } = state;
  const [current, ...later] = waiting;
  switch (event.kind) {
    case "dealt": {
      // A hand may have been dealt before an answer reached the server.
      const seen = new Set([...waiting, ...given.map(({ item }) => item)].map((i) => i.position));
      const fresh = event.items.filter(({ position }) => !seen.has(position));
      const { progress } = event;
      return { ...state, waiting: [...waiting, ...fresh], progress, problem: null };
    }
    case "drafted":
      return current
        ? { ...state, waiting: [{ ...current, draft: event.draft }, ...later] }
        : state;
    case "answered": {
      if (!current) return state;
      const latest = { item: current, answer: event.answer, reveal: null, problem: null };
      return { ...state, waiting: later, given: [...given, latest], mine: mine + 1 };
    }
    case "settled": {
      const { answer, reveal, problem } = event;
      const settle = (one: Given) => (one.answer === answer ? { ...one, reveal, problem } : one);
      return { ...state, given: given.map(settle) };
    }
    case "undone": {
      const last = given.at(-1);
      if (!last) return state;
      const again = { ...last.item, draft: last.answer };
      return { ...state, waiting: [again, ...waiting], given: given.slice(0, -1), mine: mine - 1 };
    }
    case "failed":
      return { ...state, problem: event.problem };
  }
}
