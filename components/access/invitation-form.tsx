"use client";

import type { ActionResult } from "@/actions/access/attempt";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { ActionForm, type FormAction } from "./action-form";
import { enter } from "./enter";
import { NewPasswordField } from "./new-password-field";

interface InvitationFormProps {
  /** Null for the first admin, who gives their own. */
  email: string | null;
  accept: FormAction;
}

export function InvitationForm({ email, accept }: InvitationFormProps) {
  async function acceptAndEnter(form: FormData): Promise<ActionResult> {
    const accepted = await accept(form);
    return accepted.ok ? enter(form, "/") : accepted;
  }

  return (
    <ActionForm action={acceptAndEnter} submitLabel="Create account" wideButton>
      <Field label="Email">
        <Input
          name="email"
          type="email"
          autoComplete="username"
          defaultValue={email ?? ""}
          readOnly={email !== null}
          autoFocus={email === null}
          required
          className="read-only:bg-subtle read-only:text-muted"
        />
      </Field>
      <NewPasswordField label="Password" />
    </ActionForm>
  );
}
