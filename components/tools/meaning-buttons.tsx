"use client";

import { useEffect, useState } from "react";
import type { ActionResult } from "@/actions/access/attempt";
import { useAction } from "@/components/access/use-action";
import { useHydrated } from "@/components/access/use-hydrated";
import { KeepFresh } from "@/components/shell/keep-fresh";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { REPLY_MEANINGS, type ReplyMeaning } from "@/lib/model/reading";

const LABELS: Record<ReplyMeaning, string> = { data: "Data", nothing: "Nothing", error: "Error" };

/** The figures on the page follow once the worker has regraded. */
const FOLLOW_MS = 20_000;

interface MeaningButtonsProps {
  reply: string;
  chosen: ReplyMeaning | null;
  say(meaning: ReplyMeaning | null): Promise<ActionResult<unknown>>;
}

/** A second click on the chosen one takes it back. */
export function MeaningButtons({ reply, chosen, say }: MeaningButtonsProps) {
  const { run, pending, error } = useAction();
  const hydrated = useHydrated();
  const [clicks, setClicks] = useState(0);
  useEffect(() => {
    if (clicks === 0) return;
    const timer = setTimeout(() => setClicks(0), FOLLOW_MS);
    return () => clearTimeout(timer);
  }, [clicks]);

  function choose(meaning: ReplyMeaning): void {
    if (pending) return;
    setClicks(clicks + 1);
    run(() => say(meaning === chosen ? null : meaning));
  }

  return (
    <>
      <fieldset aria-label={`What “${reply}” means`} className="ml-auto flex items-center gap-1">
        <span className="mr-1">It means</span>
        {REPLY_MEANINGS.map((meaning) => (
          <Button
            key={meaning}
            size="sm"
            variant={meaning === chosen ? "primary" : "secondary"}
            aria-pressed={meaning === chosen}
            disabled={!hydrated}
            onClick={() => choose(meaning)}
          >
            {LABELS[meaning]}
          </Button>
        ))}
      </fieldset>
      {clicks > 0 && <KeepFresh />}
      {clicks > 0 && !pending && !error && (
        <p role="status" className="basis-full">
          Saved. The figures on this page follow as its conversations are graded again.
        </p>
      )}
      {error && (
        <Notice tone="danger" className="basis-full">
          {error}
        </Notice>
      )}
    </>
  );
}
