"use client";

import type { ActionResult } from "@/actions/access/attempt";
import { useAction } from "@/components/access/use-action";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

export function ExampleButton({ makeExample }: { makeExample: () => Promise<ActionResult> }) {
  const { run, pending, error } = useAction();
  return (
    <>
      <Button
        size="sm"
        title="The judge’s next candidate version will be given this label’s result and note."
        aria-disabled={pending}
        onClick={() => run(makeExample)}
      >
        Make a rubric example
      </Button>
      {error && <Notice tone="danger">{error}</Notice>}
    </>
  );
}
