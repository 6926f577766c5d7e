"use client";

import { type ReactElement, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";

interface EditDialogProps {
  title: string;
  description?: string;
  trigger: ReactElement;
  /** Mounted anew at each opening, so that an abandoned edit leaves nothing behind. */
  children: (close: () => void) => ReactNode;
}

export function EditDialog({ children, ...dialog }: EditDialogProps) {
  const [open, setOpen] = useState(false);
  return (
    <Dialog {...dialog} open={open} onOpenChange={setOpen} className="max-w-2xl">
      {children(() => setOpen(false))}
    </Dialog>
  );
}

interface RowDialogProps extends Omit<EditDialogProps, "title" | "trigger"> {
  verb: string;
  /** What the verb is done to. */
  object: string;
}

/** Opened by a small button in a row of the list. */
export function RowDialog({ verb, object, ...dialog }: RowDialogProps) {
  const title = `${verb} ${object}`;
  const trigger = (
    <Button variant="ghost" size="sm" aria-label={title}>
      {verb}
    </Button>
  );
  return <EditDialog {...dialog} title={title} trigger={trigger} />;
}
