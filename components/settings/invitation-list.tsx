import type { ActionResult } from "@/app/_access/actions";
import { ROLE_TEXT } from "@/components/access/role-text";
import { Badge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import type { Invitation } from "@/lib/access/invitations";
import { ConfirmButton } from "./confirm-button";
import { Row, RowList } from "./row-list";

interface InvitationListProps {
  invitations: Invitation[];
  timeZone: string;
  revoke: (invitationId: string) => Promise<ActionResult>;
}

export function InvitationList({ invitations, timeZone, revoke }: InvitationListProps) {
  const now = new Date();
  return (
    <RowList label="Invitations">
      {invitations.map(({ id, email, role, expiresAt }) => (
        <Row
          key={id}
          title={email ?? "The first admin"}
          badges={<Badge>{ROLE_TEXT[role].label}</Badge>}
          detail={
            <span className={expiresAt > now ? undefined : "text-warning"}>
              {expiresAt > now ? "Expires" : "Expired"}{" "}
              <Time value={expiresAt} timeZone={timeZone} />
            </span>
          }
        >
          <ConfirmButton
            verb="Revoke"
            object={`the invitation of ${email}`}
            consequence="Its link stops working. You can invite them again."
            action={revoke.bind(null, id)}
          />
        </Row>
      ))}
    </RowList>
  );
}
