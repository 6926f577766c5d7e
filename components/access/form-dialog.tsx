"use client";

import { type ReactNode, useState } from "react";
import { Button, type ButtonProps } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { ActionForm, type FormAction } from "./action-form";

interface FormDialogProps<Value> {
  title: string;
  description?: ReactNode;
  /** The text of the button that opens it. */
  opener: string;
  /** Names that button, where a page has many alike. */
  openerLabel?: string;
  size?: ButtonProps["size"];
  className?: string;
  action: FormAction<Value>;
  submitLabel: string;
  children: ReactNode;
}

/** A form in a dialog, which closes once its action has succeeded. */
export function FormDialog<Value>(props: FormDialogProps<Value>) {
  const { opener, openerLabel, size = "sm", action, submitLabel, children, ...dialog } = props;
  const [isOpen, setOpen] = useState(false);
  const trigger = (
    <Button size={size} aria-label={openerLabel}>
      {opener}
    </Button>
  );
  return (
    <Dialog {...dialog} trigger={trigger} open={isOpen} onOpenChange={setOpen}>
      <ActionForm action={action} submitLabel={submitLabel} onDone={() => setOpen(false)}>
        {children}
      </ActionForm>
    </Dialog>
  );
}
