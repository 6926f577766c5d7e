"use client";

import { useState } from "react";
import { editPatternAction } from "@/actions/patterns";
import { ActionForm } from "@/components/access/action-form";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Options, Select, Textarea } from "@/components/ui/input";
import type { Pattern } from "@/lib/fixes/list-patterns";
import { GLOSSARY } from "@/lib/model/glossary";
import { MAX_EFFORT, MAX_TITLE_LENGTH, OWNER_LABELS, PART_LABELS } from "@/lib/model/patterns";

type Editable = Pick<
  Pattern,
  "id" | "title" | "customTitle" | "whatToFix" | "owner" | "part" | "effort"
>;

export function EditDialog({ slug, pattern }: { slug: string; pattern: Editable }) {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      title="Edit the pattern"
      trigger={<Button>Edit</Button>}
      open={open}
      onOpenChange={setOpen}
    >
      <ActionForm
        action={(form) => editPatternAction(slug, pattern.id, form)}
        submitLabel="Save"
        onDone={() => setOpen(false)}
      >
        <Field label="Title" hint="Leave it empty for the one made from the traces.">
          <Input
            name="title"
            defaultValue={pattern.customTitle ?? ""}
            placeholder={pattern.customTitle === null ? pattern.title : undefined}
            maxLength={MAX_TITLE_LENGTH}
          />
        </Field>
        <Field label="What to fix">
          <Textarea name="whatToFix" rows={4} required defaultValue={pattern.whatToFix} />
        </Field>
        <div className="grid grid-cols-2 gap-4">
          <Field label="Owner">
            <Select name="owner" defaultValue={pattern.owner}>
              <Options labels={OWNER_LABELS} />
            </Select>
          </Field>
          <Field label="Part">
            <Select name="part" defaultValue={pattern.part ?? ""}>
              <Options labels={{ "": "None", ...PART_LABELS }} />
            </Select>
          </Field>
        </div>
        <Field label="Effort" hint={GLOSSARY.effort}>
          <Input
            name="effort"
            type="number"
            required
            min={1}
            max={MAX_EFFORT}
            defaultValue={pattern.effort}
          />
        </Field>
      </ActionForm>
    </Dialog>
  );
}
