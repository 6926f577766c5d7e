import type { ActionResult } from "@/actions/access/attempt";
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
  changeRole: (userId: string, role: string) => Promise<ActionResult>;
  changeProjects: (userId: string, form: FormData) => Promise<ActionResult>;
  remove: (userId: string) => Promise<ActionResult>;
}

export function PeopleList(props: PeopleListProps) {
  const { users, projects, ownId, timeZone, changeRole, changeProjects, remove } = props;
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
                  action={changeProjects.bind(null, id)}
                  submitLabel="Save"
                >
                  <ProjectChoice projects={projects} chosen={projectIds} />
                </FormDialog>
              )}
              <RoleSelect email={email} current={role} change={changeRole.bind(null, id)} />
              <ConfirmButton
                verb="Remove"
                object={email}
                consequence="They are signed out at once, and invitations that they sent stop working. Keys that they created keep working."
                action={remove.bind(null, id)}
              />
            </div>
          )}
        </Row>
      ))}
    </RowList>
  );
}
