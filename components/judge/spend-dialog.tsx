"use client";

import type { ActionResult } from "@/actions/access/attempt";
import { ActionButton } from "@/components/access/action-button";
import { Button } from "@/components/ui/button";
import { Dialog, DialogClose } from "@/components/ui/dialog";

interface SpendDialogProps {
  title: string;
  /** The dialog is open while there is one. */
  price: string | null;
  start(): Promise<ActionResult>;
  onClose(): void;
}

/** Says what some judging will cost before it starts. */
export function SpendDialog({ title, price, start, onClose }: SpendDialogProps) {
  async function startAndClose() {
    const result = await start();
    if (result.ok) onClose();
    return result;
  }

  return (
    <Dialog title={title} description={price} open={price !== null} onOpenChange={onClose}>
      <div className="flex flex-wrap justify-end gap-2">
        <DialogClose>
          <Button>Cancel</Button>
        </DialogClose>
        <ActionButton variant="primary" size="md" action={startAndClose}>
          Start
        </ActionButton>
      </div>
    </Dialog>
  );
}
