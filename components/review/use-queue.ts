import { useEffect, useEffectEvent, useReducer, useRef, useState } from "react";
import { fetchJson } from "@/components/shell/fetch-json";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import type { Reveal } from "@/lib/calibration/answers";
import type { Progress } from "@/lib/calibration/queue";
import { projectHref } from "@/lib/filters/filters";
import type { Answer } from "@/lib/model/label";
import type { Result } from "@/lib/model/results";
import type { ReviewHand, ReviewItem } from "@/lib/screens/review/review-item";
import { messageOf } from "@/lib/util/errors";
import { advanceQueue, type Draft, draftsOf, initialQueue } from "./queue-state";

export interface QueueOptions {
  slug: string;
  roundId: string;
  reviewer: string;
  progress: Progress;
}

/** Runs tasks one after another, so that an undo cannot overtake the label that it takes back. */
function useLine() {
  const tail = useRef(Promise.resolve());
  const [length, setLength] = useState(0);
  function join(task: () => Promise<void>): void {
    setLength((before) => before + 1);
    tail.current = tail.current.then(task).finally(() => setLength((before) => before - 1));
  }
  return { join, busy: length > 0 };
}

/** The screen moves on at once, and the server catches up behind it. */
export function useQueue({ slug, roundId, reviewer, progress }: QueueOptions) {
  const [state, dispatch] = useReducer(advanceQueue, progress, initialQueue);
  const [asked, setAsked] = useState(false);
  const line = useLine();
  const received = useRef(new Set<number>());
  const drafts = draftsOf(reviewer);
  const [current] = state.waiting;

  const send = <Reply>(method: string, route: string, body: object) =>
    fetchJson<Reply>(projectHref(slug, `review/${route}`), {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ roundId, ...body }),
    });
  const report = (error: unknown) => dispatch({ kind: "failed", problem: messageOf(error) });

  async function deal(): Promise<void> {
    const hand = await send<ReviewHand>("POST", "hand", { known: [...received.current] });
    for (const { position } of hand.items) received.current.add(position);
    const items = hand.items.map((item) => ({ ...item, draft: drafts.read(item) }));
    dispatch({ kind: "dealt", items, progress: hand.progress });
  }

  function refill(): void {
    setAsked(true);
    line.join(() => deal().catch(report));
  }

  function save(item: ReviewItem, answer: Answer): void {
    line.join(async () => {
      try {
        const reveal = await send<Reveal>("PUT", "answer", { position: item.position, answer });
        drafts.forget(item);
        dispatch({ kind: "settled", answer, reveal, problem: null });
      } catch (error) {
        dispatch({ kind: "settled", answer, reveal: null, problem: messageOf(error) });
      }
    });
  }

  function edit(draft: Draft): void {
    if (current) drafts.write(current, draft);
    dispatch({ kind: "drafted", draft });
  }

  function answer(result: Result | null): void {
    if (!current) return;
    const said = { ...current.draft, result };
    dispatch({ kind: "answered", answer: said });
    save(current, said);
    refill();
  }

  function undo(): void {
    const last = state.given.at(-1);
    if (!last) return;
    dispatch({ kind: "undone" });
    drafts.write(last.item, last.answer);
    line.join(async () => {
      // A save that was still on its way has just forgotten the draft.
      if (!last.reveal) drafts.write(last.item, last.answer);
      await send("DELETE", "answer", { position: last.item.position }).then(deal).catch(report);
    });
  }

  function retry(): void {
    for (const { item, answer, problem } of state.given) if (problem) save(item, answer);
    refill();
  }

  const onOpen = useEffectEvent(refill);
  useEffect(() => onOpen(), []);
  useLeaveWarning(state.given.some(({ reveal }) => reveal === null));

  return { ...state, current, loading: line.busy || !asked, edit, answer, undo, retry };
}

export type Queue = ReturnType<typeof useQueue>;
