import { forbidden, notFound, unauthorized } from "next/navigation";
import { cache } from "react";
import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { findProjectOf } from "@/lib/access/grants";
import type { User } from "@/lib/access/users";
import { type Role, roleAllows } from "@/lib/model/roles";
import { getDatabase } from "@/lib/runtime/database";
import { currentUser } from "./current-user";

export interface UserAccess {
  db: Database;
  user: User;
}

export interface ProjectAccess extends UserAccess {
  project: Project;
}

// A layout and its page both ask, within one request.
const projectAt = cache((user: User, slug: string) => findProjectOf(getDatabase(), user, slug));

/** For pages and server actions. Whoever is refused gets app/unauthorized or app/forbidden. */
export async function requireUser(role: Role = "viewer"): Promise<UserAccess> {
  const user = await currentUser();
  if (!user) unauthorized();
  if (!roleAllows(user.role, role)) forbidden();
  return { db: getDatabase(), user };
}

export async function requireProject(slug: string, role: Role = "viewer"): Promise<ProjectAccess> {
  const access = await requireUser(role);
  const project = await projectAt(access.user, slug);
  if (!project) notFound();
  return { ...access, project };
}
