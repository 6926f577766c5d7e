"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { listMergeTargetsAction, type MergeTarget, mergePatternAction } from "@/actions/patterns";
import { ActionForm } from "@/components/access/action-form";
import { useAction } from "@/components/access/use-action";
import type { Slice } from "@/components/charts/slice";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import { patternHref } from "./links";

export function MergeDialog({ slice, id }: { slice: Slice; id: string }) {
  const router = useRouter();
  const { run, error } = useAction();
  const [targets, setTargets] = useState<MergeTarget[] | null>(null);

  async function loadTargets() {
    const result = await listMergeTargetsAction(slice.slug);
    if (result.ok) setTargets(result.value.filter((target) => target.id !== id));
    return result;
  }

  return (
    <Dialog
      title="Merge into another pattern"
      description="The other keeps its title, owner and status, and takes this one's traffic. A split undoes it."
      trigger={<Button>Merge</Button>}
      onOpenChange={(open) => open && run(loadTargets)}
    >
      {error && <Notice tone="danger">{error}</Notice>}
      {!error && targets === null && <Spinner />}
      {targets?.length === 0 && <Notice>This is the project's only pattern.</Notice>}
      {targets !== null && targets.length > 0 && (
        <ActionForm
          action={(form) => mergePatternAction(slice.slug, id, form)}
          submitLabel="Merge"
          onDone={(remaining) => router.push(patternHref(slice, remaining))}
        >
          <Field label="Into">
            <Select name="target" required defaultValue="">
              <option value="" disabled>
                Choose a pattern
              </option>
              {targets.map((target) => (
                <option key={target.id} value={target.id}>
                  {target.server === null ? target.title : `${target.title} (${target.server})`}
                </option>
              ))}
            </Select>
          </Field>
        </ActionForm>
      )}
    </Dialog>
  );
}
