import type { Metadata } from "next";
import { requireProject } from "@/app/_access/session";
import { InvitationList } from "@/components/settings/invitation-list";
import { InviteForm } from "@/components/settings/invite-form";
import { PeopleList } from "@/components/settings/people-list";
import { SettingsSection } from "@/components/settings/settings-section";
import { Card } from "@/components/ui/card";
import { listInvitations } from "@/lib/access/invitations";
import { listUsers } from "@/lib/access/users";
import {
  changeRoleAction,
  inviteAction,
  removeUserAction,
  revokeInvitationAction,
} from "./actions";

export const metadata: Metadata = { title: "People" };

export default async function PeoplePage({ params }: { params: Promise<{ project: string }> }) {
  const { db, user, project } = await requireProject((await params).project, "admin");
  const [users, invitations] = await Promise.all([listUsers(db), listInvitations(db)]);
  return (
    <>
      <SettingsSection
        title="Invite"
        description="Valueloop sends no email: you get a link to pass on."
      >
        <Card>
          <InviteForm invite={inviteAction} />
        </Card>
      </SettingsSection>
      {invitations.length > 0 && (
        <SettingsSection
          title="Invitations"
          description="To replace a link, invite the person again."
        >
          <InvitationList
            invitations={invitations}
            timeZone={project.timeZone}
            revoke={revokeInvitationAction}
          />
        </SettingsSection>
      )}
      <SettingsSection title="People" description="A role holds in every project.">
        <PeopleList
          users={users}
          ownId={user.id}
          timeZone={project.timeZone}
          changeRole={changeRoleAction}
          remove={removeUserAction}
        />
      </SettingsSection>
    </>
  );
}
