import { revokeInvitationAction } from "@/actions/people";
import { ROLE_TEXT } from "@/components/access/role-text";
import { Badge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import { describeProjects } from "@/lib/access/grants";
import type { Invitation } from "@/lib/access/invitations";
import type { User } from "@/lib/access/users";
import { ConfirmButton } from "./confirm-button";
import type { ChoosableProject } from "./project-choice";
import { Row, RowList } from "./row-list";

interface InvitationListProps {
  invitations: Invitation[];
  users: User[];
  projects: ChoosableProject[];
  timeZone: string;
}

export function InvitationList({ invitations, users, projects, timeZone }: InvitationListProps) {
  const emails = new Map<string | null, string>(users.map(({ id, email }) => [id, email]));
  const now = new Date();
  return (
    <RowList label="Invitations">
      {invitations.map(({ id, email, role, projectIds, invitedBy, expiresAt }) => (
        <Row
          key={id}
          title={email ?? "The first admin"}
          badges={<Badge>{ROLE_TEXT[role].label}</Badge>}
          detail={
            <>
              To {describeProjects({ role, projectIds }, projects)} · From {emails.get(invitedBy)} ·{" "}
              <span className={expiresAt > now ? undefined : "text-warning"}>
                {expiresAt > now ? "Expires" : "Expired"}{" "}
                <Time value={expiresAt} timeZone={timeZone} />
              </span>
            </>
          }
        >
          <ConfirmButton
            verb="Revoke"
            object={`the invitation of ${email}`}
            consequence="Its link stops working. You can invite them again."
            action={revokeInvitationAction.bind(null, id)}
          />
        </Row>
      ))}
    </RowList>
  );
}
