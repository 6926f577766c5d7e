"use client";

import type { ReactNode, SubmitEvent } from "react";
import { useAction } from "@/components/access/use-action";
import { Button } from "@/components/ui/button";
import { DialogClose } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { TaxonomyEdit } from "@/lib/model/taxonomy";
import type { Editor } from "./editor";
import { MoveList } from "./move-list";
import { usePreview } from "./use-preview";

export interface FormProps {
  editor: Editor;
  onDone: () => void;
}

interface EditFormProps extends FormProps {
  /** Null while the fields do not yet describe one. */
  edit: TaxonomyEdit | null;
  verb: "Save" | "Merge" | "Delete";
  children?: ReactNode;
}

/** An edit can be saved only once its preview is on the screen. */
export function EditForm({ editor, edit, verb, onDone, children }: EditFormProps) {
  const preview = usePreview(editor, edit);
  const { run, pending, error } = useAction();
  const ready = preview?.ok === true && !pending;
  const refusal = preview?.ok === false ? preview.error : error;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (!edit || !ready) return;
    run(async () => {
      const result = await editor.save(edit);
      if (result.ok) onDone();
      return result;
    });
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-4">
      {children}
      {preview?.ok !== false && (
        <section aria-label="Preview" className="rounded-lg border px-3 py-2.5">
          {preview ? (
            <MoveList slug={editor.slug} preview={preview.value} />
          ) : (
            <p className="text-muted">
              {edit
                ? "Working out what would move…"
                : "What would move shows here before you save."}
            </p>
          )}
        </section>
      )}
      {refusal && <Notice tone="danger">{refusal}</Notice>}
      <div className="flex justify-end gap-2">
        <DialogClose>
          <Button>Cancel</Button>
        </DialogClose>
        <Button
          type="submit"
          variant={verb === "Delete" ? "danger" : "primary"}
          aria-disabled={!ready}
          className="aria-disabled:opacity-50"
        >
          {verb}
        </Button>
      </div>
    </form>
  );
}
