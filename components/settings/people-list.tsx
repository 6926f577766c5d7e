import type { ActionResult } from "@/app/_access/actions";
import { ROLE_TEXT } from "@/components/access/role-text";
import { Badge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import type { User } from "@/lib/access/users";
import { ConfirmButton } from "./confirm-button";
import { RoleSelect } from "./role-select";
import { Row, RowList } from "./row-list";

interface PeopleListProps {
  users: User[];
  ownId: string;
  timeZone: string;
  changeRole: (userId: string, role: string) => Promise<ActionResult>;
  remove: (userId: string) => Promise<ActionResult>;
}

export function PeopleList({ users, ownId, timeZone, changeRole, remove }: PeopleListProps) {
  return (
    <RowList label="People">
      {users.map(({ id, email, role, createdAt }) => (
        <Row
          key={id}
          title={email}
          badges={id === ownId && <Badge>You</Badge>}
          detail={
            <>
              Joined <Time value={createdAt} timeZone={timeZone} format="date" />
            </>
          }
        >
          {/* One slip of an arrow key must not cost admins their own access. */}
          {id === ownId ? (
            <p className="px-2 text-muted">{ROLE_TEXT[role].label}</p>
          ) : (
            <>
              <RoleSelect email={email} current={role} change={changeRole.bind(null, id)} />
              <ConfirmButton
                verb="Remove"
                object={email}
                consequence="They are signed out at once, of every project. Keys that they created keep working."
                action={remove.bind(null, id)}
              />
            </>
          )}
        </Row>
      ))}
    </RowList>
  );
}
