import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockCounts, markAllDays } from "@/db/daily-counts";
import { type Project, projects } from "@/db/schema/projects";
import { MAX_NAME_LENGTH } from "@/lib/model/account-limits";
import { UserError } from "@/lib/util/errors";
import { storableText, truncate } from "@/lib/util/text";
import { matchTimeZone } from "@/lib/util/time-zone";
import { exclusively } from "./exclusively";
import { normalizeName, parseName } from "./input";
import { uniqueSlug } from "./slug";
import { listTimeZones } from "./time-zones";

export type ProjectSettings = Pick<Project, "name" | "timeZone">;

/** Oldest first. */
export function listProjects(db: Database): Promise<Project[]> {
  return db.select().from(projects).orderBy(projects.createdAt, projects.slug);
}

export async function findProjectBySlug(db: Database, slug: string): Promise<Project | null> {
  const [project] = await db
    .select()
    .from(projects)
    .where(eq(projects.slug, storableText(slug)));
  return project ?? null;
}

export async function requireProjectById(db: Database, id: string): Promise<Project> {
  const [project] = await db.select().from(projects).where(eq(projects.id, id));
  if (!project) throw new UserError("not_found", "There is no such project.");
  return project;
}

// Compared here rather than in SQL, where lower() depends on the database's locale.
function named(all: readonly Project[], name: string): Project | undefined {
  const wanted = normalizeName(name).toLowerCase();
  return all.find((project) => project.name.toLowerCase() === wanted);
}

/** By name, in any case, or else by slug. */
export async function findProject(db: Database, nameOrSlug: string): Promise<Project | null> {
  const all = await listProjects(db);
  return named(all, nameOrSlug) ?? all.find((project) => project.slug === nameOrSlug) ?? null;
}

async function parseSettings(db: Database, given: ProjectSettings): Promise<ProjectSettings> {
  const name = parseName(given.name);
  const timeZone = matchTimeZone(await listTimeZones(db), given.timeZone);
  if (timeZone) return { name, timeZone };
  const shown = truncate(normalizeName(given.timeZone), MAX_NAME_LENGTH);
  throw new UserError("invalid_input", `"${shown}" is not a time zone, such as Europe/Paris.`);
}

function refuseTakenName(others: readonly Project[], name: string): void {
  const holder = named(others, name);
  if (holder) throw new UserError("conflict", `A project is already named ${holder.name}.`);
}

async function insertProject(
  tx: Database,
  settings: ProjectSettings & { isDemo?: boolean },
): Promise<Project> {
  const others = await listProjects(tx);
  refuseTakenName(others, settings.name);
  const taken = others.map((other) => other.slug);
  const [project] = await tx
    .insert(projects)
    .values({ ...settings, slug: uniqueSlug(settings.name, taken) })
    .returning();
  if (!project) throw new Error("The project was not stored.");
  return project;
}

export async function createProject(db: Database, given: ProjectSettings): Promise<Project> {
  const settings = await parseSettings(db, given);
  return exclusively(db, "projects", (tx) => insertProject(tx, settings));
}

export function ensureProject(db: Database, name: string): Promise<Project> {
  return exclusively(db, "projects", async (tx) => {
    const found = await findProject(tx, name);
    return found ?? insertProject(tx, { name: parseName(name), timeZone: "UTC" });
  });
}

export function ensureDemoProject(db: Database): Promise<Project> {
  return exclusively(db, "projects", async (tx) => {
    const all = await listProjects(tx);
    const name = named(all, "Demo") ? "Valueloop demo" : "Demo";
    return (
      all.find(({ isDemo }) => isDemo) ?? insertProject(tx, { name, timeZone: "UTC", isDemo: true })
    );
  });
}

/** The slug stays, so that links and scripts keep working. */
export async function updateProject(
  db: Database,
  projectId: string,
  given: ProjectSettings,
): Promise<void> {
  const settings = await parseSettings(db, given);
  await exclusively(db, "projects", async (tx) => {
    const others = (await listProjects(tx)).filter((project) => project.id !== projectId);
    refuseTakenName(others, settings.name);
    const timeZone = await lockCounts(tx, projectId);
    await tx.update(projects).set(settings).where(eq(projects.id, projectId));
    if (settings.timeZone !== timeZone) await markAllDays(tx, projectId);
  });
}
