import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { type Grant, opensProject } from "@/lib/model/roles";
import { UserError } from "@/lib/util/errors";
import { findProjectBySlug, listProjects } from "./projects";

/** Oldest first. */
export async function listProjectsOf(db: Database, grant: Grant): Promise<Project[]> {
  return (await listProjects(db)).filter(({ id }) => opensProject(grant, id));
}

/** Null for another team's project too, so that not even its name can be confirmed. */
export async function findProjectOf(
  db: Database,
  grant: Grant,
  slug: string,
): Promise<Project | null> {
  const project = await findProjectBySlug(db, slug);
  return project && opensProject(grant, project.id) ? project : null;
}

export async function parseProjectIds(db: Database, given: readonly string[]): Promise<string[]> {
  const known = (await listProjects(db)).map(({ id }) => id);
  if (given.length === 0) throw new UserError("invalid_input", "Choose at least one project.");
  if (given.some((id) => !known.includes(id))) {
    throw new UserError("not_found", "There is no such project.");
  }
  return known.filter((id) => given.includes(id));
}

/** Such as "every project", or "Billing, Search". */
export function describeProjects(
  grant: Grant,
  all: readonly Pick<Project, "id" | "name">[],
): string {
  if (grant.role === "admin" || grant.projectIds === null) return "every project";
  const names = all.filter(({ id }) => opensProject(grant, id)).map(({ name }) => name);
  return names.join(", ");
}

/** Such as "member of Billing, Search". */
export async function describeGrant(db: Database, grant: Grant): Promise<string> {
  if (grant.role === "admin") return "admin";
  return `${grant.role} of ${describeProjects(grant, await listProjects(db))}`;
}
