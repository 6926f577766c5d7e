import type { Project } from "@/db/schema/projects";
import { audit } from "@/lib/access/audit";
import type { AuditSubject } from "@/lib/model/audit";
import { UserError } from "@/lib/util/errors";
import type { UserAccess } from "./session";

export type ActionResult<Value = void> = { ok: true; value: Value } | { ok: false; error: string };

/** Next hides the message of an error thrown by a server action, so a refusal must be returned. */
export async function attempt<Value>(work: () => Promise<Value>): Promise<ActionResult<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    if (error instanceof UserError) return { ok: false, error: error.message };
    throw error;
  }
}

/** A form's field as text. One that is missing, or is a file, is empty. */
export function textField(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === "string" ? value : "";
}

/** Null when the field is empty, and NaN when it holds no number. */
export function numberField(form: FormData, name: string): number | null {
  const text = textField(form, name).trim();
  return text === "" ? null : Number(text);
}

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
