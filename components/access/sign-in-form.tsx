"use client";

import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { ActionForm } from "./action-form";
import { enter } from "./enter";

export function SignInForm({ callbackPath }: { callbackPath: string }) {
  return (
    <ActionForm action={(form) => enter(form, callbackPath)} submitLabel="Sign in" wideButton>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
    </ActionForm>
  );
}
