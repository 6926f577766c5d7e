import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { findProject, listProjects } from "@/lib/access/projects";
import { UserError } from "@/lib/util/errors";

/** The one project that there is, the demo apart, or null for none. With several, the user has to choose. */
export async function onlyProject(db: Database): Promise<Project | null> {
  const projects = (await listProjects(db)).filter(({ isDemo }) => !isDemo);
  if (projects.length <= 1) return projects[0] ?? null;
  const names = projects.map((project) => project.name).join(", ");
  throw new UserError("invalid_input", `Choose a project with --project: ${names}.`);
}

/** For commands that read a project, and so never create one. */
export async function existingProject(db: Database, name: string | undefined): Promise<Project> {
  const project = await (name === undefined ? onlyProject(db) : findProject(db, name));
  if (project) return project;
  const [demo] = name === undefined ? await listProjects(db) : [];
  if (demo) return demo;
  throw new UserError(
    "not_found",
    name === undefined
      ? "There is no project yet. Start one with `valueloop import FILE`."
      : `There is no project named ${name}.`,
  );
}
