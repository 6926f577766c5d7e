"use client";

import { useState } from "react";
import type { ActionResult } from "@/actions/access/attempt";
import { useAction } from "@/components/access/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogClose } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";

interface ConfirmButtonProps {
  verb: string;
  /** What the verb is done to. */
  object: string;
  consequence: string;
  action: () => Promise<ActionResult>;
  /** For a button outside a row, which has to name its object itself. */
  standsAlone?: boolean;
}

function Choice({ verb, action, onDone }: ConfirmButtonProps & { onDone: () => void }) {
  const { run, pending, error } = useAction();

  async function confirm(): Promise<ActionResult> {
    const result = await action();
    if (result.ok) onDone();
    return result;
  }

  return (
    <div className="flex flex-col gap-4">
      {error && <Notice tone="danger">{error}</Notice>}
      <div className="flex justify-end gap-2">
        <DialogClose>
          <Button>Cancel</Button>
        </DialogClose>
        <Button variant="danger" disabled={pending} onClick={() => run(confirm)}>
          {verb}
        </Button>
      </div>
    </div>
  );
}

/** Asks before doing what cannot be undone. */
export function ConfirmButton(props: ConfirmButtonProps) {
  const { verb, object, consequence, standsAlone } = props;
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      title={`${verb} ${object}?`}
      description={consequence}
      open={open}
      onOpenChange={setOpen}
      trigger={
        standsAlone ? (
          <Button>{`${verb} ${object}`}</Button>
        ) : (
          <Button variant="ghost" size="sm" aria-label={`${verb} ${object}`}>
            {verb}
          </Button>
        )
      }
    >
      <Choice {...props} onDone={() => setOpen(false)} />
    </Dialog>
  );
}
