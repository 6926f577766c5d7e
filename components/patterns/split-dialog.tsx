"use client";

import { useRouter } from "next/navigation";
import { splitPatternAction } from "@/actions/patterns";
import { ActionForm } from "@/components/access/action-form";
import type { Slice } from "@/components/charts/slice";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { patternHref } from "./links";

interface SplitDialogProps {
  slice: Slice;
  id: string;
  variants: { id: string; label: string }[];
}

export function SplitDialog({ slice, id, variants }: SplitDialogProps) {
  const router = useRouter();
  return (
    <Dialog
      title="Split the pattern"
      description="The chosen variants become a pattern of their own, and their future traffic follows."
      trigger={<Button size="sm">Split</Button>}
      className="max-w-xl"
    >
      <ActionForm
        action={(form) => splitPatternAction(slice.slug, id, form)}
        submitLabel="Split off"
        onDone={(newId) => router.push(patternHref(slice, newId))}
      >
        <fieldset aria-label="Variants" className="flex flex-col gap-2">
          {variants.map((variant) => (
            <label key={variant.id} className="wrap-anywhere flex items-start gap-2">
              <input type="checkbox" name="variant" value={variant.id} className="mt-1 shrink-0" />
              {variant.label}
            </label>
          ))}
        </fieldset>
      </ActionForm>
    </Dialog>
  );
}
