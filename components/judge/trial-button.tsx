"use client";

import { useState } from "react";
import { priceTrialAction, startTrialAction } from "@/actions/judge";
import { ActionButton } from "@/components/access/action-button";
import { SpendDialog } from "./spend-dialog";

export function TrialButton({ slug, version }: { slug: string; version: number }) {
  const [price, setPrice] = useState<string | null>(null);

  async function askPrice() {
    const result = await priceTrialAction(slug, version);
    if (result.ok) setPrice(result.value);
    return result;
  }

  return (
    <>
      <ActionButton action={askPrice}>Try on labels</ActionButton>
      <SpendDialog
        title={`Try version ${version} on the labelled set?`}
        price={price}
        start={() => startTrialAction(slug, version)}
        onClose={() => setPrice(null)}
      />
    </>
  );
}
