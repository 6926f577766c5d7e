"use client";

import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog, DialogClose } from "@/components/ui/dialog";

interface SecretDialogProps {
  title: string;
  description: string;
  secret: string;
  onClose: () => void;
}

/** Shows, for the only time, something of which just the hash is stored. */
export function SecretDialog({ title, description, secret, onClose }: SecretDialogProps) {
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={title}
      description={description}
      className="max-w-lg"
    >
      <code className="block select-all break-all rounded-md border bg-subtle px-3 py-2 text-xs">
        {secret}
      </code>
      <div className="mt-4 flex flex-row-reverse gap-2">
        <CopyButton text={secret} variant="primary" size="md" />
        <DialogClose>
          <Button>Done</Button>
        </DialogClose>
      </div>
    </Dialog>
  );
}
