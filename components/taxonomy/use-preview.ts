import { useEffect, useEffectEvent, useState } from "react";
import type { ActionResult } from "@/actions/access/attempt";
import type { EditPreview, TaxonomyEdit } from "@/lib/model/taxonomy";
import type { Editor } from "./editor";

const TYPING_PAUSE_MS = 350;

type Answer = ActionResult<EditPreview>;

const NO_ANSWER: Answer = {
  ok: false,
  error: "The preview failed. Reload the page and try again.",
};

/** The preview of exactly this edit, or null until it arrives. */
export function usePreview(editor: Editor, edit: TaxonomyEdit | null): Answer | null {
  const [latest, setLatest] = useState<{ key: string; answer: Answer } | null>(null);
  const key = edit && JSON.stringify(edit);
  const ask = useEffectEvent(async () => edit && editor.preview(edit).catch(() => NO_ANSWER));

  useEffect(() => {
    if (key === null) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const answer = await ask();
      if (wanted && answer) setLatest({ key, answer });
    }, TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key]);

  return latest?.key === key ? latest.answer : null;
}
