import { and, eq, isNull, ne } from "drizzle-orm";
import type { Database } from "@/db/client";
import { invitations, users } from "@/db/schema/access";
import type { Grant, Role } from "@/lib/model/roles";
import { UserError } from "@/lib/util/errors";
import { exclusively } from "./exclusively";
import { isUuid, normalizeEmail, parseEmail, parsePassword } from "./input";
import { hashPassword } from "./passwords";

export type User = Omit<typeof users.$inferSelect, "passwordHash">;

export const userColumns = {
  id: users.id,
  email: users.email,
  role: users.role,
  projectIds: users.projectIds,
  createdAt: users.createdAt,
};

export function listUsers(db: Database): Promise<User[]> {
  return db.select(userColumns).from(users).orderBy(users.email);
}

export async function findUser(db: Database, email: string): Promise<User | null> {
  const [user] = await db
    .select(userColumns)
    .from(users)
    .where(eq(users.email, normalizeEmail(email)));
  return user ?? null;
}

export async function hasAdmin(db: Database): Promise<boolean> {
  return (await db.$count(users, eq(users.role, "admin"))) > 0;
}

/** Also spends the links that would have made this account. Call it within `exclusively`. */
export async function insertUser(
  tx: Database,
  account: Grant & { email: string; passwordHash: string },
): Promise<User> {
  const [user] = await tx
    .insert(users)
    .values(account)
    .onConflictDoNothing()
    .returning(userColumns);
  if (!user) throw new UserError("conflict", `${account.email} already has an account.`);

  await tx.delete(invitations).where(eq(invitations.email, user.email));
  if (user.role === "admin") await tx.delete(invitations).where(isNull(invitations.email));
  return user;
}

export async function addUser(
  db: Database,
  account: { email: string; password: string; role: Role; projectIds?: string[] | null },
): Promise<User> {
  const { role, projectIds = null } = account;
  const email = parseEmail(account.email);
  const passwordHash = await hashPassword(parsePassword(account.password));
  return exclusively(db, "users", (tx) =>
    insertUser(tx, { email, passwordHash, role, projectIds }),
  );
}

export async function getUser(db: Database, userId: string): Promise<User> {
  const [user] = isUuid(userId)
    ? await db.select(userColumns).from(users).where(eq(users.id, userId))
    : [];
  if (!user) throw new UserError("not_found", "That person no longer has an account.");
  return user;
}

async function refuseLastAdmin(tx: Database, user: User): Promise<void> {
  if (user.role !== "admin") return;
  const others = await tx.$count(users, and(eq(users.role, "admin"), ne(users.id, user.id)));
  if (others > 0) return;
  throw new UserError("conflict", `${user.email} is the only admin. Make another admin first.`);
}

/** Returns whom they were for. */
async function revokeInvitationsBy(tx: Database, admin: User): Promise<string[]> {
  const revoked = await tx
    .delete(invitations)
    .where(eq(invitations.invitedBy, admin.id))
    .returning();
  return revoked.flatMap(({ email }) => email ?? []).sort();
}

/** The end of a sentence about a removal or a demotion, for the audit log. */
export function andInvitations(invitees: readonly string[]): string {
  return invitees.length > 0 ? `, which revoked their invitations of ${invitees.join(", ")}` : "";
}

/** An admin's invitations end with the right to issue them. Returns whom those were for. */
export function changeRole(db: Database, userId: string, role: Role): Promise<string[]> {
  return exclusively(db, "users", async (tx) => {
    const user = await getUser(tx, userId);
    if (role !== "admin") await refuseLastAdmin(tx, user);
    await tx.update(users).set({ role }).where(eq(users.id, user.id));
    return role === "admin" ? [] : revokeInvitationsBy(tx, user);
  });
}

export async function changeProjects(
  db: Database,
  userId: string,
  projectIds: Grant["projectIds"],
): Promise<void> {
  const user = await getUser(db, userId);
  if (user.role === "admin") {
    throw new UserError("conflict", `${user.email} is an admin, and admins see every project.`);
  }
  await db.update(users).set({ projectIds }).where(eq(users.id, user.id));
}

/** Returns whom their open invitations were for. */
export function removeUser(db: Database, userId: string): Promise<string[]> {
  return exclusively(db, "users", async (tx) => {
    const user = await getUser(tx, userId);
    await refuseLastAdmin(tx, user);
    const invitees = await revokeInvitationsBy(tx, user);
    await tx.delete(users).where(eq(users.id, user.id));
    return invitees;
  });
}
