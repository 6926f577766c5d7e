import { headers } from "next/headers";
import { forbidden, notFound, unauthorized } from "next/navigation";
import { NextRequest } from "next/server";
import { getToken } from "next-auth/jwt";
import { cache } from "react";
import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { findProjectOf } from "@/lib/access/grants";
import { sessionUser } from "@/lib/access/sessions";
import type { User } from "@/lib/access/users";
import { type Role, roleAllows } from "@/lib/model/roles";
import { getDatabase } from "@/lib/runtime/database";

export async function currentSessionToken(): Promise<string | null> {
  // getToken wants a request, and a page has only its headers.
  const cookie = (await headers()).get("cookie") ?? "";
  const req = new NextRequest("http://localhost", { headers: { cookie } });
  return (await getToken({ req }))?.sub ?? null;
}

/** Read from the database on each request, so that a removal or a new role holds at once. */
export const currentUser = cache(async (): Promise<User | null> => {
  const token = await currentSessionToken();
  return token ? sessionUser(getDatabase(), token) : null;
});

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
