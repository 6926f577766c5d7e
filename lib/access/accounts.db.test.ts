import { beforeEach, describe, expect, test } from "vitest";
import { invitations, passwordAttempts, sessions, users } from "@/db/schema/access";
import type { Role } from "@/lib/model/roles";
import { testDatabase } from "@/test/database";
import { countAttempt, MAX_ATTEMPTS } from "./attempts";
import { changePassword, resetPassword, signIn } from "./credentials";
import {
  acceptInvitation,
  findInvitation,
  invite,
  listInvitations,
  revokeInvitation,
} from "./invitations";
import { endSession, sessionUser, startSession } from "./sessions";
import { createSetupToken, sessionSecret } from "./setup";
import { addUser, changeRole, listUsers, removeUser } from "./users";

const { db } = await testDatabase();
const email = "ada@example.com";
const password = "correct horse battery";
const PAST = new Date(0);

const add = (address = email, role: Role = "member") =>
  addUser(db, { email: address, password, role });

async function countFulfilled(work: Promise<unknown>[]): Promise<number> {
  return (await Promise.allSettled(work)).filter(({ status }) => status === "fulfilled").length;
}

const guess = (times: number) =>
  countFulfilled(Array.from({ length: times }, () => countAttempt(db, email)));

beforeEach(async () => {
  for (const table of [users, invitations, passwordAttempts]) await db.delete(table);
});

describe("signing in", () => {
  test("ignores the case of an email", async () => {
    const user = await add("Ada@Example.com");
    const token = await signIn(db, " ADA@example.COM ", password);
    expect(await sessionUser(db, token ?? "")).toEqual(user);
    await expect(add()).rejects.toThrow("already has an account");
  });

  test("fails alike for a wrong password and an unknown or unstorable email", async () => {
    await add();
    expect(await signIn(db, email, "wrong")).toBeNull();
    expect(await signIn(db, "nobody@example.com", password)).toBeNull();
    expect(await signIn(db, "\0\ud83d", "\0")).toBeNull();
  });

  test("limits guesses that are sent at once, until the window ends", async () => {
    await add();
    expect(await guess(3 * MAX_ATTEMPTS)).toBe(MAX_ATTEMPTS);
    await expect(signIn(db, email.toUpperCase(), password)).rejects.toThrow("in 15 minutes");
    await db.update(passwordAttempts).set({ expiresAt: PAST });
    expect(await signIn(db, email, password)).not.toBeNull();
  });

  test("starts the count again after a success", async () => {
    await add();
    await guess(MAX_ATTEMPTS - 1);
    await signIn(db, email, password);
    expect(await guess(MAX_ATTEMPTS)).toBe(MAX_ATTEMPTS);
  });
});

describe("a session", () => {
  test("ends on signing out, on expiry and on removal", async () => {
    const user = await add();
    const signedOut = await startSession(db, user.id);
    await endSession(db, signedOut);
    expect(await sessionUser(db, signedOut)).toBeNull();

    const expired = await startSession(db, user.id);
    await db.update(sessions).set({ expiresAt: PAST });
    expect(await sessionUser(db, expired)).toBeNull();

    const removed = await startSession(db, user.id);
    await removeUser(db, user.id);
    expect(await sessionUser(db, removed)).toBeNull();
  });

  test("ends on a reset, which also lifts a lock-out", async () => {
    const user = await add();
    const token = await startSession(db, user.id);
    await guess(MAX_ATTEMPTS);
    await resetPassword(db, user, "another long password");
    expect(await sessionUser(db, token)).toBeNull();
    expect(await signIn(db, email, password)).toBeNull();
    expect(await signIn(db, email, "another long password")).not.toBeNull();
  });

  test("outlives a change of password only if it made the change", async () => {
    const user = await add();
    const [own, other] = [await startSession(db, user.id), await startSession(db, user.id)];
    const change = { current: password, next: "another long password", keptSession: own };
    await expect(changePassword(db, user, { ...change, current: "no" })).rejects.toThrow("wrong");
    await expect(changePassword(db, user, { ...change, next: "short" })).rejects.toThrow("needs");
    await changePassword(db, user, change);
    expect(await sessionUser(db, own)).toEqual(user);
    expect(await sessionUser(db, other)).toBeNull();
  });
});

describe("the last admin", () => {
  test("can be neither removed nor demoted", async () => {
    const admin = await add(email, "admin");
    await expect(removeUser(db, admin.id)).rejects.toThrow("only admin");
    await expect(changeRole(db, admin.id, "member")).rejects.toThrow("only admin");
  });

  test("remains when two admins go at once", async () => {
    const [one, two] = await Promise.all([add(email, "admin"), add("bo@example.com", "admin")]);
    expect(await countFulfilled([removeUser(db, one.id), changeRole(db, two.id, "viewer")])).toBe(
      1,
    );
    expect((await listUsers(db)).filter((user) => user.role === "admin")).toHaveLength(1);
  });
});

describe("an invitation", () => {
  test("makes one account, with the email and role that it names", async () => {
    const token = await invite(db, { email, role: "viewer" });
    expect(JSON.stringify(await db.select().from(invitations))).not.toContain(token);
    const accept = () => acceptInvitation(db, token, { email: "other@example.com", password });
    expect(await countFulfilled([accept(), accept()])).toBe(1);
    expect(await listUsers(db)).toMatchObject([{ email, role: "viewer" }]);
    await expect(invite(db, { email, role: "admin" })).rejects.toThrow("already has an account");
  });

  test("survives a refused password", async () => {
    const token = await invite(db, { email, role: "viewer" });
    await expect(acceptInvitation(db, token, { email, password: "short" })).rejects.toThrow(
      "needs",
    );
    expect(await findInvitation(db, token)).not.toBeNull();
  });

  test("dies when it is replaced, is revoked or expires", async () => {
    const replaced = await invite(db, { email, role: "admin" });
    const revoked = await invite(db, { email, role: "viewer" });
    expect(await findInvitation(db, replaced)).toBeNull();

    await revokeInvitation(db, (await listInvitations(db))[0].id);
    expect(await findInvitation(db, revoked)).toBeNull();

    const expired = await invite(db, { email, role: "viewer" });
    await db.update(invitations).set({ expiresAt: PAST });
    await expect(acceptInvitation(db, expired, { email, password })).rejects.toThrow("expired");
  });
});

describe("setting up", () => {
  test("makes one admin, however many links were printed", async () => {
    const tokens = [await createSetupToken(db), await createSetupToken(db)];
    const accepting = tokens.map((token, index) =>
      acceptInvitation(db, token ?? "", { email: `admin${index}@example.com`, password }),
    );
    expect(await countFulfilled(accepting)).toBe(1);
    expect(await listUsers(db)).toMatchObject([{ role: "admin" }]);
    expect(await createSetupToken(db)).toBeNull();
  });

  test("ends when an admin is added by other means", async () => {
    const token = (await createSetupToken(db)) ?? "";
    await add("member@example.com");
    expect(await findInvitation(db, token)).not.toBeNull();
    await add(email, "admin");
    expect(await findInvitation(db, token)).toBeNull();
  });

  test("gives every process the same session secret", async () => {
    const [one, two] = await Promise.all([sessionSecret(db), sessionSecret(db)]);
    expect(one).toMatch(/^\w{48}$/);
    expect(two).toBe(one);
  });
});

test("an id that is no UUID is not found", async () => {
  const notFound = { code: "not_found" };
  await expect(removeUser(db, "\0")).rejects.toMatchObject(notFound);
  await expect(revokeInvitation(db, "12")).rejects.toMatchObject(notFound);
});
