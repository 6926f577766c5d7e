"use client";

import type { ActionResult } from "@/actions/access/attempt";
import { Button, type ButtonProps } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import { useAction } from "./use-action";
import { useHydrated } from "./use-hydrated";

interface ActionButtonProps extends Omit<ButtonProps, "onClick"> {
  action: () => Promise<ActionResult<unknown>>;
}

/** Runs an action at once. A refusal takes a line of its own in a wrapping row. */
export function ActionButton({ action, children, size = "sm", ...props }: ActionButtonProps) {
  const { run, pending, error } = useAction();
  const hydrated = useHydrated();
  return (
    <>
      <Button
        {...props}
        size={size}
        disabled={!hydrated}
        aria-disabled={pending}
        onClick={() => pending || run(action)}
      >
        {pending && <Spinner />}
        {children}
      </Button>
      {error && (
        <Notice tone="danger" className="order-last basis-full">
          {error}
        </Notice>
      )}
    </>
  );
}
