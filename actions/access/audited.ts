import type { Project } from "@/db/schema/projects";
import { audit } from "@/lib/access/audit";
import type { AuditSubject } from "@/lib/model/audit";
import { type ActionResult, attempt } from "./attempt";
import type { UserAccess } from "./session";

/** As `attempt`, and what succeeds goes into the audit log. */
export function attemptAudited<Value>(
  { db, user, project }: UserAccess & { project?: Project },
  subject: AuditSubject,
  summary: string | ((value: Value) => string),
  work: () => Promise<Value>,
): Promise<ActionResult<Value>> {
  return attempt(async () => {
    const value = await work();
    const doer = { projectId: project?.id ?? null, actor: user.email };
    await audit(db, doer, subject, typeof summary === "string" ? summary : summary(value));
    return value;
  });
}
