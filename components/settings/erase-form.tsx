"use client";

import { useState } from "react";
import { ActionForm, type FormAction } from "@/components/access/action-form";
import { Field } from "@/components/ui/field";
import { Checkbox, Input } from "@/components/ui/input";
import type { Receipt } from "@/lib/erasure/receipt";

function ErasureReceipt({ calls, summary, tickets, mentions, copies }: Receipt) {
  return (
    <section aria-label="Receipt" className="wrap-anywhere mt-4 flex flex-col gap-2 border-t pt-4">
      <p>{calls > 0 ? `${summary}.` : "No stored call has that name. Check its spelling."}</p>
      <h3 className="font-medium">Out of reach</h3>
      <ul className="flex list-disc flex-col gap-1 pl-5">
        {tickets.map(({ name, url }) => (
          <li key={name}>
            A ticket quotes them:{" "}
            {url ? (
              <a href={url} target="_blank" rel="noreferrer" className="text-accent underline">
                {name}
              </a>
            ) : (
              name
            )}
          </li>
        ))}
        {mentions.length > 0 && <li>Their name is still written in {mentions.join(", ")}.</li>}
        {copies.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
    </section>
  );
}

export function EraseForm({ action }: { action: FormAction<Receipt> }) {
  const [receipt, setReceipt] = useState<Receipt | null>(null);
  function erase(form: FormData) {
    setReceipt(null);
    return action(form);
  }
  return (
    <>
      <ActionForm
        action={erase}
        submitLabel="Erase"
        destructive
        confirmation="Erased."
        clears
        onDone={setReceipt}
      >
        <div className="grid grid-cols-2 gap-4">
          <Field label="Customer">
            <Input name="customer" />
          </Field>
          <Field label="User" hint="Of any customer, unless one is named.">
            <Input name="user" />
          </Field>
        </div>
        <Checkbox required>I understand that this cannot be undone</Checkbox>
      </ActionForm>
      {receipt && <ErasureReceipt {...receipt} />}
    </>
  );
}
