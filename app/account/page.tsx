import type { Metadata } from "next";
import { requireUser } from "@/actions/access/session";
import { beginConnectingAction, changePasswordAction } from "@/actions/account";
import { identityProviders, issuerOf } from "@/app/_access/identity-providers";
import { ActionForm } from "@/components/access/action-form";
import { ConnectProvider } from "@/components/access/connect-provider";
import { BackLink, EntryPage } from "@/components/access/entry-page";
import { NewPasswordField } from "@/components/access/new-password-field";
import { ROLE_TEXT } from "@/components/access/role-text";
import { SignOutButton } from "@/components/access/sign-out-button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { listConnectedIssuers } from "@/lib/access/single-sign-on";
import { getConfig } from "@/lib/runtime/config";

export const metadata: Metadata = { title: "Account" };

export default async function AccountPage() {
  const { db, user } = await requireUser();
  const connected = await listConnectedIssuers(db, user.id);
  return (
    <EntryPage
      title="Your account"
      description={`${user.email} · ${ROLE_TEXT[user.role].label}`}
      footer={
        <div className="flex justify-between">
          <BackLink />
          <SignOutButton />
        </div>
      }
    >
      <ActionForm
        action={changePasswordAction}
        submitLabel="Change password"
        confirmation="Password changed. Your other browsers are signed out."
        wideButton
        clears
      >
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={user.email} />
        <Field label="Current password">
          <Input name="current" type="password" autoComplete="current-password" required />
        </Field>
        <NewPasswordField label="New password" />
      </ActionForm>
      {identityProviders(getConfig()).map(({ id, name }) => (
        <ConnectProvider
          key={id}
          provider={{ id, name }}
          isConnected={connected.includes(issuerOf(id, getConfig()))}
          begin={beginConnectingAction}
        />
      ))}
    </EntryPage>
  );
}
