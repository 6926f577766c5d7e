import type { Metadata } from "next";
import { requireProject } from "@/actions/access/session";
import { InvitationList } from "@/components/settings/invitation-list";
import { InviteForm } from "@/components/settings/invite-form";
import { PeopleList } from "@/components/settings/people-list";
import { SettingsSection } from "@/components/settings/settings-section";
import { Card } from "@/components/ui/card";
import { listInvitations } from "@/lib/access/invitations";
import { listProjects } from "@/lib/access/projects";
import { listUsers } from "@/lib/access/users";

export const metadata: Metadata = { title: "People" };

export default async function PeoplePage({ params }: { params: Promise<{ project: string }> }) {
  const { db, user, project } = await requireProject((await params).project, "admin");
  const [users, invitations, projects] = await Promise.all([
    listUsers(db),
    listInvitations(db),
    listProjects(db),
  ]);
  return (
    <>
      <SettingsSection
        title="Invite"
        description="Valueloop sends no email: you get a link to pass on."
      >
        <Card>
          <InviteForm projects={projects} currentProjectId={project.id} />
        </Card>
      </SettingsSection>
      {invitations.length > 0 && (
        <SettingsSection
          title="Invitations"
          description="To replace a link, invite the person again. A link stops working when its sender is no longer an admin."
        >
          <InvitationList
            invitations={invitations}
            users={users}
            projects={projects}
            timeZone={project.timeZone}
          />
        </SettingsSection>
      )}
      <SettingsSection
        title="People"
        description="Admins see every project. Members and viewers see those that you choose."
      >
        <PeopleList users={users} projects={projects} ownId={user.id} timeZone={project.timeZone} />
      </SettingsSection>
    </>
  );
}
