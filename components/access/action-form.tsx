"use client";

import { type ReactNode, type SubmitEvent, useState } from "react";
import type { ActionResult } from "@/actions/access/attempt";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Notice } from "@/components/ui/notice";
import { useAction } from "./use-action";
import { useHydrated } from "./use-hydrated";

export type FormAction<Value = void> = (form: FormData) => Promise<ActionResult<Value>>;

interface ActionFormProps<Value> {
  action: FormAction<Value>;
  submitLabel: string;
  /** Stretches the button, for a form that is the whole page. */
  wideButton?: boolean;
  /** For an action that cannot be undone. */
  destructive?: boolean;
  /** Shown after the action succeeds. */
  confirmation?: string;
  /** Empties the fields after the action succeeds. */
  clears?: boolean;
  onDone?: (value: Value) => void;
  children: ReactNode;
}

/** Unlike `<form action>`, keeps what was typed when the action refuses it. */
export function ActionForm<Value>(props: ActionFormProps<Value>) {
  const { action, submitLabel, wideButton, destructive, confirmation, clears, onDone, children } =
    props;
  const { run, pending, error } = useAction();
  const [done, setDone] = useState(false);
  const hydrated = useHydrated();

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (pending) return;
    const form = event.currentTarget;
    setDone(false);
    run(async () => {
      const result = await action(new FormData(form));
      if (!result.ok) return result;
      if (clears) form.reset();
      setDone(true);
      onDone?.(result.value);
      return result;
    });
  }

  return (
    <form
      method="post"
      onSubmit={submit}
      onChange={() => setDone(false)}
      className="flex flex-col gap-4"
    >
      {children}
      {error && <Notice tone="danger">{error}</Notice>}
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Button
          type="submit"
          variant={destructive ? "danger" : "primary"}
          disabled={!hydrated}
          // Not `disabled` while pending, which would drop the keyboard's focus.
          aria-disabled={pending}
          className={cn(
            "disabled:opacity-100 aria-disabled:opacity-60",
            wideButton && "h-9 w-full",
          )}
        >
          {submitLabel}
        </Button>
        {confirmation && (
          <p role="status" className="text-success">
            {done && confirmation}
          </p>
        )}
      </div>
    </form>
  );
}
