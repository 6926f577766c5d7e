import type { Metadata } from "next";
import { acceptInvitationAction, carryInvitationAction } from "@/actions/account";
import { identityProviders } from "@/app/_access/identity-providers";
import { EntryPage } from "@/components/access/entry-page";
import { InvitationForm } from "@/components/access/invitation-form";
import { ProviderButtons } from "@/components/access/provider-buttons";
import { ButtonLink } from "@/components/ui/link";
import { findInvitation } from "@/lib/access/invitations";
import { getConfig } from "@/lib/runtime/config";
import { getDatabase } from "@/lib/runtime/database";

export const metadata: Metadata = { title: "Create your account" };

export default async function InvitationPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const invitation = await findInvitation(getDatabase(), token);
  if (!invitation) {
    return (
      <EntryPage
        title="This link no longer works"
        description="It has been used or revoked, or has expired. An admin can make a new one."
        footer={<ButtonLink href="/sign-in">Go to sign-in</ButtonLink>}
      />
    );
  }

  const { email, role } = invitation;
  const providers = identityProviders(getConfig()).map(({ id, name }) => ({ id, name }));
  return (
    <EntryPage
      title={email ? "Join your team on Valueloop" : "Welcome to Valueloop"}
      description={
        email
          ? `Choose a password. Your role will be ${role}.`
          : "Create the first admin. You can invite your team afterwards."
      }
    >
      <InvitationForm email={email} accept={acceptInvitationAction.bind(null, token)} />
      {email && (
        <ProviderButtons
          providers={providers}
          callbackPath="/"
          prepare={carryInvitationAction.bind(null, token)}
        />
      )}
    </EntryPage>
  );
}
