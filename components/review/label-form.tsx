"use client";

import type { ActionResult } from "@/actions/access/attempt";
import { ActionForm, type FormAction } from "@/components/access/action-form";
import { useAction } from "@/components/access/use-action";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Select, Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { type Answer, FLAG_LABELS, FLAGS, MAX_NOTE_LENGTH } from "@/lib/model/label";
import { RESULT_TABLE, RESULTS } from "@/lib/model/results";
import { VERDICT_LABELS } from "@/lib/model/stages";

/** `own` is what this reviewer has said here before. */
export function LabelForm({ save, own }: { save: FormAction; own: Answer | null }) {
  return (
    <ActionForm action={save} submitLabel="Save label" confirmation={own ? "Saved." : undefined}>
      <Field label="Result">
        <Select name="result" required defaultValue={own ? (own.result ?? "cant_tell") : ""}>
          <option value="" disabled>
            Choose…
          </option>
          {RESULTS.map((result) => (
            <option key={result} value={result}>
              {VERDICT_LABELS[RESULT_TABLE[result].verdict]}: {RESULT_TABLE[result].label}
            </option>
          ))}
          <option value="cant_tell">Can’t tell</option>
        </Select>
      </Field>
      <Field label="Note">
        <Textarea name="note" rows={2} maxLength={MAX_NOTE_LENGTH} defaultValue={own?.note} />
      </Field>
      <fieldset>
        <legend className="font-medium">The pipeline is wrong</legend>
        {FLAGS.map((flag) => (
          <label key={flag} className="mr-4 inline-flex h-7 items-center gap-1.5">
            <input
              type="checkbox"
              name="flag"
              value={flag}
              defaultChecked={own?.flags.includes(flag)}
            />
            {FLAG_LABELS[flag]}
          </label>
        ))}
      </fieldset>
    </ActionForm>
  );
}

export function RemoveLabel({ remove }: { remove: () => Promise<ActionResult> }) {
  const { run, pending, error } = useAction();
  return (
    <>
      <Button variant="ghost" size="sm" disabled={pending} onClick={() => run(remove)}>
        Remove
      </Button>
      {error && <Notice tone="danger">{error}</Notice>}
    </>
  );
}
