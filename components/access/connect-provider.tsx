"use client";

import { signIn } from "next-auth/react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { FormAction } from "./action-form";
import { FormDialog } from "./form-dialog";

interface ConnectProviderProps {
  provider: { id: string; name: string };
  isConnected: boolean;
  begin: FormAction;
}

export function ConnectProvider({ provider, isConnected, begin }: ConnectProviderProps) {
  const connect: FormAction = async (form) => {
    const begun = await begin(form);
    if (begun.ok) await signIn(provider.id, { callbackUrl: "/account" });
    return begun;
  };

  return (
    <div className="mt-4 flex items-center justify-between gap-3 border-t pt-4">
      <p className="first-letter:uppercase">
        {provider.name}
        {isConnected && " is connected."}
      </p>
      {!isConnected && (
        <FormDialog
          title={`Connect ${provider.name}`}
          description="The account that you choose next can sign in as you, until your password changes."
          opener="Connect"
          openerLabel={`Connect ${provider.name}`}
          action={connect}
          submitLabel="Continue"
        >
          <Field label="Current password">
            <Input name="current" type="password" autoComplete="current-password" required />
          </Field>
        </FormDialog>
      )}
    </div>
  );
}
