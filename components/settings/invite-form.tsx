"use client";

import { useState } from "react";
import { ActionForm, type FormAction } from "@/components/access/action-form";
import { ROLE_TEXT } from "@/components/access/role-text";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { INVITATION_DAYS } from "@/lib/model/account-limits";
import { ROLES } from "@/lib/model/roles";
import { RoleOptions } from "./role-options";
import { SecretDialog } from "./secret-dialog";

export function InviteForm({ invite }: { invite: FormAction<string> }) {
  const [token, setToken] = useState<string | null>(null);
  return (
    <>
      <ActionForm action={invite} submitLabel="Create invitation" clears onDone={setToken}>
        <div className="grid gap-3 sm:grid-cols-[minmax(0,24rem)_8rem]">
          <Field label="Email">
            <Input
              name="email"
              type="email"
              placeholder="name@example.com"
              autoComplete="off"
              required
            />
          </Field>
          <Field label="Role">
            <Select name="role" defaultValue="member">
              <RoleOptions />
            </Select>
          </Field>
        </div>
        <dl className="flex flex-col gap-1 text-xs">
          {ROLES.map((role) => (
            <div key={role} className="flex">
              <dt className="w-16 shrink-0">{ROLE_TEXT[role].label}</dt>
              <dd className="text-muted">{ROLE_TEXT[role].can}</dd>
            </div>
          ))}
        </dl>
      </ActionForm>
      {token && (
        <SecretDialog
          title="Send them this link"
          description={`It works once, within ${INVITATION_DAYS} days, and is not shown again.`}
          secret={`${window.location.origin}/invite/${token}`}
          onClose={() => setToken(null)}
        />
      )}
    </>
  );
}
