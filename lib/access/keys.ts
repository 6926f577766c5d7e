import { and, desc, eq, isNull, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { keys } from "@/db/schema/access";
import { type Project, projects } from "@/db/schema/projects";
import type { Scope } from "@/lib/model/roles";
import { UserError } from "@/lib/util/errors";
import { storableText } from "@/lib/util/text";
import { parseName, parseScopes } from "./input";
import { hashToken, newToken } from "./tokens";

const MARK = "vl_";
const PREFIX_LENGTH = MARK.length + 10;
/** A write on every request would queue all of a key's senders behind one row. */
const LAST_USE_PRECISION_MS = 60_000;

export type Key = Omit<typeof keys.$inferSelect, "projectId" | "secretHash">;

const keyColumns = {
  id: keys.id,
  name: keys.name,
  prefix: keys.prefix,
  scopes: keys.scopes,
  createdAt: keys.createdAt,
  lastUsedAt: keys.lastUsedAt,
  revokedAt: keys.revokedAt,
};

export function prefixOf(secret: string): string {
  return secret.slice(0, PREFIX_LENGTH);
}

/** The only time that the secret is known: just its hash is stored. */
export async function createKey(
  db: Database,
  projectId: string,
  wanted: { name: string; scopes: readonly string[] },
): Promise<Key & { secret: string }> {
  const secret = MARK + newToken();
  const [key] = await db
    .insert(keys)
    .values({
      projectId,
      name: parseName(wanted.name),
      scopes: parseScopes(wanted.scopes),
      prefix: prefixOf(secret),
      secretHash: hashToken(secret),
    })
    .returning(keyColumns);
  if (!key) throw new Error("The key was not stored.");
  return { ...key, secret };
}

/** Keys in force come first, then the newest. */
export function listKeys(db: Database, projectId: string): Promise<Key[]> {
  return db
    .select(keyColumns)
    .from(keys)
    .where(eq(keys.projectId, projectId))
    .orderBy(desc(isNull(keys.revokedAt)), desc(keys.createdAt));
}

export async function revokeKey(db: Database, projectId: string, prefix: string): Promise<void> {
  const revoked = await db
    .update(keys)
    .set({ revokedAt: sql`coalesce(${keys.revokedAt}, now())` })
    .where(and(eq(keys.projectId, projectId), eq(keys.prefix, storableText(prefix))))
    .returning({ id: keys.id });
  if (revoked.length === 0) throw new UserError("not_found", "This project has no such key.");
}

export async function projectOfKey(db: Database, prefix: string): Promise<Project | null> {
  const [found] = await db
    .select({ project: projects })
    .from(keys)
    .innerJoin(projects, eq(projects.id, keys.projectId))
    .where(eq(keys.prefix, prefix));
  return found?.project ?? null;
}

async function noteUse(db: Database, key: Key): Promise<void> {
  if (key.lastUsedAt && Date.now() - key.lastUsedAt.getTime() < LAST_USE_PRECISION_MS) return;
  await db.update(keys).set({ lastUsedAt: new Date() }).where(eq(keys.id, key.id));
}

/** The project that this secret opens, if it is in force and has the scope. */
export async function authorizeKey(db: Database, secret: string, scope: Scope): Promise<Project> {
  const [found] = await db
    .select({ key: keyColumns, project: projects })
    .from(keys)
    .innerJoin(projects, eq(projects.id, keys.projectId))
    .where(eq(keys.secretHash, hashToken(secret)));
  if (!found) throw new UserError("unauthenticated", "This key is not known.");
  if (found.key.revokedAt) throw new UserError("unauthenticated", "This key has been revoked.");
  if (!found.key.scopes.includes(scope)) {
    throw new UserError("forbidden", `This key lacks the ${scope} scope.`);
  }
  await noteUse(db, found.key);
  return found.project;
}

/** For the audit log. */
export function describeNewKey(secret: string, scopes: readonly string[]): string {
  return `Created the key ${prefixOf(secret)}, for ${scopes.join(", ")}`;
}
