"use client";

import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { ActionForm } from "./action-form";
import { enter } from "./enter";

interface SignInFormProps {
  callbackPath: string;
  /** From the link that `valueloop users unlock` prints. */
  unlock?: string;
}

export function SignInForm({ callbackPath, unlock = "" }: SignInFormProps) {
  return (
    <ActionForm action={(form) => enter(form, callbackPath)} submitLabel="Sign in" wideButton>
      <input type="hidden" name="unlock" value={unlock} />
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
    </ActionForm>
  );
}
