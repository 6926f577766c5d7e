"use client";

import { useState } from "react";
import { inviteAction } from "@/actions/people";
import { ActionForm } from "@/components/access/action-form";
import { ROLE_TEXT, RoleOptions } from "@/components/access/role-text";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { INVITATION_DAYS } from "@/lib/model/account-limits";
import { ROLES } from "@/lib/model/roles";
import { type ChoosableProject, ProjectChoice } from "./project-choice";
import { SecretDialog } from "./secret-dialog";

interface InviteFormProps {
  projects: ChoosableProject[];
  currentProjectId: string;
}

export function InviteForm({ projects, currentProjectId }: InviteFormProps) {
  const [token, setToken] = useState<string | null>(null);
  const [role, setRole] = useState("member");
  // A new key gives the next invitation the narrow choice again.
  const [sent, setSent] = useState(0);

  function showLink(token: string): void {
    setToken(token);
    setRole("member");
    setSent(sent + 1);
  }

  return (
    <>
      <ActionForm action={inviteAction} submitLabel="Create invitation" clears onDone={showLink}>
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
            <Select
              name="role"
              defaultValue="member"
              onChange={(event) => setRole(event.target.value)}
            >
              <RoleOptions />
            </Select>
          </Field>
        </div>
        <dl className="flex flex-col gap-1 text-xs">
          {ROLES.map((each) => (
            <div key={each} className="flex">
              <dt className="w-16 shrink-0">{ROLE_TEXT[each].label}</dt>
              <dd className="text-muted">{ROLE_TEXT[each].can}</dd>
            </div>
          ))}
        </dl>
        {role !== "admin" && (
          <ProjectChoice key={sent} projects={projects} chosen={[currentProjectId]} />
        )}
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
