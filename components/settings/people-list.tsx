import { changeProjectsAction, changeRoleAction, removeUserAction } from "@/actions/people";
import { FormDialog } from "@/components/access/form-dialog";
import { ROLE_TEXT } from "@/components/access/role-text";
import { Badge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import { describeProjects } from "@/lib/access/grants";
import type { User } from "@/lib/access/users";
import { ConfirmButton } from "./confirm-button";
import { type ChoosableProject, ProjectChoice } from "./project-choice";
import { RoleSelect } from "./role-select";
import { Row, RowList } from "./row-list";

interface PeopleListProps {
  users: User[];
  projects: ChoosableProject[];
  ownId: string;
  timeZone: string;
}

export function PeopleList({ users, projects, ownId, timeZone }: PeopleListProps) {
  return (
    <RowList label="People">
      {users.map(({ id, email, role, projectIds, createdAt }) => (
        <Row
          key={id}
          title={email}
          badges={id === ownId && <Badge>You</Badge>}
          detail={
            <>
              Sees {describeProjects({ role, projectIds }, projects)} · Joined{" "}
              <Time value={createdAt} timeZone={timeZone} format="date" />
            </>
          }
        >
          {/* One slip of an arrow key must not cost admins their own access. */}
          {id === ownId ? (
            <p className="px-2 text-muted">{ROLE_TEXT[role].label}</p>
          ) : (
            <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
              {role !== "admin" && (
                <FormDialog
                  title={`Projects of ${email}`}
                  opener="Projects"
                  openerLabel={`Projects of ${email}`}
                  action={changeProjectsAction.bind(null, id)}
                  submitLabel="Save"
                >
                  <ProjectChoice projects={projects} chosen={projectIds} />
                </FormDialog>
              )}
              <RoleSelect email={email} current={role} change={changeRoleAction.bind(null, id)} />
              <ConfirmButton
                verb="Remove"
                object={email}
                consequence="They are signed out at once, and invitations that they sent stop working. Keys that they created keep working."
                action={removeUserAction.bind(null, id)}
              />
            </div>
          )}
        </Row>
      ))}
    </RowList>
  );
}
