"use client";

import { markExpectedAction, setStatusAction } from "@/actions/patterns";
import { ActionForm } from "@/components/access/action-form";
import { useAction } from "@/components/access/use-action";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import type { ChosenStatus } from "@/lib/fixes/life-cycle";
import { GLOSSARY } from "@/lib/model/glossary";

const STEPS: Record<ChosenStatus, { verb: string; consequence: string }> = {
  open: { verb: "Reopen", consequence: "It goes back on the fix list." },
  ticketed: {
    verb: "Mark ticketed",
    consequence: "Traffic from now until the fix becomes the baseline for measuring that fix.",
  },
  fixed: {
    verb: "Mark fixed",
    consequence: "The next conversations are compared with those before, to verify the fix.",
  },
  wont_fix: { verb: "Won't fix", consequence: "It leaves the fix list, and is still counted." },
};

interface Target {
  slug: string;
  id: string;
}

/** A step that was taken is no longer offered, which is what closes its dialog. */
export function StatusDialog(props: Target & { status: ChosenStatus; timeZone: string }) {
  const { slug, id, status, timeZone } = props;
  const { verb, consequence } = STEPS[status];
  return (
    <Dialog title={verb} description={consequence} trigger={<Button size="sm">{verb}</Button>}>
      <ActionForm action={(form) => setStatusAction(slug, id, status, form)} submitLabel={verb}>
        {status === "fixed" && (
          <Field label="Deployed at" hint={`In ${timeZone}. Leave it empty for now.`}>
            <Input name="at" type="datetime-local" />
          </Field>
        )}
        <Field label="Note" hint="Optional: a link, or a reason.">
          <Input name="note" />
        </Field>
      </ActionForm>
    </Dialog>
  );
}

export function ExpectedButton({ slug, id, expected }: Target & { expected: boolean }) {
  const { run, error } = useAction();
  return (
    <>
      <Button
        size="sm"
        title={GLOSSARY.expected}
        onClick={() => run(() => markExpectedAction(slug, id, !expected))}
      >
        {expected ? "Not expected" : "Mark expected"}
      </Button>
      {error && <Notice tone="danger">{error}</Notice>}
    </>
  );
}
