import { unstable_rethrow as rethrowNextSignal } from "next/navigation";
import { useState, useTransition } from "react";
import type { ActionResult } from "@/actions/access/attempt";

const NO_ANSWER = "The server did not answer as expected. Reload the page and try again.";

export interface ActionRunner {
  run(action: () => Promise<ActionResult<unknown>>): void;
  pending: boolean;
  /** Why the last run was refused. */
  error: string | null;
}

export function useAction(): ActionRunner {
  const [pending, startTransition] = useTransition();
  const [error, setError] = useState<string | null>(null);

  function run(action: () => Promise<ActionResult<unknown>>): void {
    setError(null);
    startTransition(async () => {
      try {
        const result = await action();
        if (!result.ok) setError(result.error);
      } catch (fault) {
        rethrowNextSignal(fault);
        setError(NO_ANSWER);
      }
    });
  }

  return { run, pending, error };
}
