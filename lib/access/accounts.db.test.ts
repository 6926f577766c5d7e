import { beforeEach, describe, expect, test } from "vitest";
import { invitations, passwordAttempts, sessions, users } from "@/db/schema/access";
import { auditEvents } from "@/db/schema/audit";
import type { Role } from "@/lib/model/roles";
import { testDatabase, testProject } from "@/test/database";
import {
  countAttempt,
  MAX_ATTEMPTS,
  MAX_ATTEMPTS_FROM_ANYWHERE,
  strangerAllowances,
} from "./attempts";
import { changePassword, resetPassword, signIn } from "./credentials";
import { listProjectsOf, parseProjectIds } from "./grants";
import {
  acceptInvitation,
  findInvitation,
  invite,
  listInvitations,
  revokeInvitation,
} from "./invitations";
import { endSession, rememberBrowser, sessionUser, startSession } from "./sessions";
import { createSetupToken, sessionSecret } from "./setup";
import { accountFor, connectIdentity, joinWithIdentity } from "./single-sign-on";
import { addUser, changeProjects, changeRole, findUser, listUsers, removeUser } from "./users";

const { db } = await testDatabase();
const email = "ada@example.com";
const password = "correct horse battery";
const PAST = new Date(0);

const add = (address = email, role: Role = "member") =>
  addUser(db, { email: address, password, role });

async function countFulfilled(work: Promise<unknown>[]): Promise<number> {
  return (await Promise.allSettled(work)).filter(({ status }) => status === "fulfilled").length;
}

const enter = (attempt = {}) => signIn(db, { email, password, network: "home", ...attempt });

const guess = (times: number, network = "home") =>
  countFulfilled(
    Array.from({ length: times }, () => countAttempt(db, email, strangerAllowances(network))),
  );

async function guessFromEverywhere(): Promise<number> {
  const counts = await Promise.all(
    Array.from({ length: 8 }, (_, network) => guess(MAX_ATTEMPTS, `${network}`)),
  );
  return counts.reduce((sum, count) => sum + count);
}

const BOSS = "boss@example.com";

async function inviteAs(role: Role, projectIds: string[] | null = null): Promise<string> {
  const boss = (await findUser(db, BOSS)) ?? (await add(BOSS, "admin"));
  return invite(db, boss.id, { email, role, projectIds });
}

const audited = async () =>
  (await db.select().from(auditEvents).orderBy(auditEvents.id)).map(({ actor, summary }) => [
    actor,
    summary,
  ]);

beforeEach(async () => {
  for (const table of [users, invitations, passwordAttempts, auditEvents]) await db.delete(table);
});

describe("signing in", () => {
  test("ignores the case of an email", async () => {
    const user = await add("Ada@Example.com");
    const token = await enter({ email: " ADA@example.COM " });
    expect(await sessionUser(db, token ?? "")).toEqual(user);
    await expect(add()).rejects.toThrow("already has an account");
  });

  test("fails alike for a wrong password and an unknown or unstorable email", async () => {
    await add();
    expect(await enter({ password: "wrong" })).toBeNull();
    expect(await enter({ email: "nobody@example.com" })).toBeNull();
    expect(await enter({ email: "\0\ud83d", password: "\0", browser: "\0" })).toBeNull();
  });

  test("limits guesses that are sent at once, until the window ends", async () => {
    await add();
    expect(await guess(3 * MAX_ATTEMPTS)).toBe(MAX_ATTEMPTS);
    await expect(enter({ email: email.toUpperCase() })).rejects.toThrow("in 15 minutes");
    await db.update(passwordAttempts).set({ expiresAt: PAST });
    expect(await enter()).not.toBeNull();
  });

  test("starts the count again after a success", async () => {
    await add();
    await guess(MAX_ATTEMPTS - 1);
    await enter();
    expect(await guess(MAX_ATTEMPTS)).toBe(MAX_ATTEMPTS);
  });
});

describe("while a stranger guesses,", () => {
  test("the owner gets in from another network", async () => {
    await add();
    expect(await guess(10 * MAX_ATTEMPTS, "elsewhere")).toBe(MAX_ATTEMPTS);
    expect(await enter()).not.toBeNull();
    expect(await guess(1, "elsewhere")).toBe(0);
  });

  test("many networks share a limit, and the owner's browser is outside it", async () => {
    const browser = await rememberBrowser(db, (await add()).id);
    expect(await guessFromEverywhere()).toBe(MAX_ATTEMPTS_FROM_ANYWHERE);
    await expect(enter()).rejects.toThrow("Too many");
    expect(await enter({ browser, network: "0" })).not.toBeNull();
    expect(await guess(1, "new")).toBe(0);
  });

  test("a browser that is known for someone else is a stranger's", async () => {
    await add();
    const browser = await rememberBrowser(db, (await add("eve@example.com")).id);
    await guess(MAX_ATTEMPTS);
    await expect(enter({ browser })).rejects.toThrow("Too many");
  });

  test("the owner can change their password, after which no browser is known", async () => {
    const user = await add();
    const browser = await rememberBrowser(db, user.id);
    await guessFromEverywhere();
    await changePassword(db, user, { current: password, next: password, keptSession: null });
    await guess(MAX_ATTEMPTS);
    await expect(enter({ browser })).rejects.toThrow("Too many");
  });

  test("a stolen browser has a limit of its own", async () => {
    const browser = await rememberBrowser(db, (await add()).id);
    const guesses = Array.from({ length: MAX_ATTEMPTS + 3 }, () =>
      enter({ browser, password: "no" }),
    );
    expect(await countFulfilled(guesses)).toBe(MAX_ATTEMPTS);
    expect(await enter()).not.toBeNull();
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
    expect(await enter()).toBeNull();
    expect(await enter({ password: "another long password" })).not.toBeNull();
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
    const token = await inviteAs("viewer");
    expect(JSON.stringify(await db.select().from(invitations))).not.toContain(token);
    const accept = () => acceptInvitation(db, token, { email: "other@example.com", password });
    expect(await countFulfilled([accept(), accept()])).toBe(1);
    expect(await listUsers(db)).toMatchObject([{ email, role: "viewer" }, { email: BOSS }]);
    await expect(inviteAs("admin")).rejects.toThrow("already has an account");
  });

  test("gives its projects, and the log says who joined and who sent it", async () => {
    const [project] = [await testProject(db), await testProject(db)];
    const token = await inviteAs("member", [project.id]);
    const user = await acceptInvitation(db, token, { email, password });
    expect(await listProjectsOf(db, user)).toEqual([project]);
    expect(await audited()).toEqual([
      [email, `${email} joined as member of ${project.name}, invited by ${BOSS}`],
    ]);
  });

  test.each([
    ["removed", (id: string) => removeUser(db, id)],
    ["demoted", (id: string) => changeRole(db, id, "member")],
  ])("dies when its sender is %s", async (_, dismiss) => {
    const leaving = await add("leaving@example.com", "admin");
    const backDoor = { email: "again@example.com", role: "admin", projectIds: null } as const;
    const [theirs, others] = [await invite(db, leaving.id, backDoor), await inviteAs("member")];

    expect(await dismiss(leaving.id)).toEqual([backDoor.email]);

    const identity = { issuer: "google", subject: "1" };
    await expect(acceptInvitation(db, theirs, { email, password })).rejects.toThrow("expired");
    expect(await accountFor(db, identity, backDoor.email)).toBeNull();
    expect(await joinWithIdentity(db, theirs, identity, null)).toBeNull();
    await expect(invite(db, leaving.id, backDoor)).rejects.toThrow();
    expect(await findInvitation(db, others)).not.toBeNull();
  });

  test("survives a refused password", async () => {
    const token = await inviteAs("viewer");
    await expect(acceptInvitation(db, token, { email, password: "short" })).rejects.toThrow(
      "needs",
    );
    expect(await findInvitation(db, token)).not.toBeNull();
  });

  test("dies when it is replaced, is revoked or expires", async () => {
    const replaced = await inviteAs("admin");
    const revoked = await inviteAs("viewer");
    expect(await findInvitation(db, replaced)).toBeNull();

    await revokeInvitation(db, (await listInvitations(db))[0].id);
    expect(await findInvitation(db, revoked)).toBeNull();

    const expired = await inviteAs("viewer");
    await db.update(invitations).set({ expiresAt: PAST });
    await expect(acceptInvitation(db, expired, { email, password })).rejects.toThrow("expired");
  });
});

describe("a list of projects", () => {
  test("does not bind an admin, and holds again after a demotion", async () => {
    const [[own, other], user] = [[await testProject(db), await testProject(db)], await add()];
    await add(BOSS, "admin");
    const seen = async () => listProjectsOf(db, await findUser(db, email));
    expect(await seen()).toContainEqual(other);
    await changeProjects(db, user.id, [own.id]);
    expect(await seen()).toEqual([own]);

    await changeRole(db, user.id, "admin");
    expect(await seen()).toContainEqual(other);
    await expect(changeProjects(db, user.id, [own.id])).rejects.toThrow("admins see every");
    await changeRole(db, user.id, "viewer");
    expect(await seen()).toEqual([own]);
  });

  test("names only projects that exist, and at least one", async () => {
    await expect(parseProjectIds(db, [])).rejects.toThrow("at least one");
    await expect(parseProjectIds(db, ["\0"])).rejects.toThrow("no such project");
  });
});

describe("an identity at a provider", () => {
  const identity = { issuer: "https://id.example", subject: "1" };

  test("joins by a verified address, which is audited", async () => {
    await inviteAs("admin");
    expect(await accountFor(db, identity, null)).toBeNull();
    expect(await accountFor(db, identity, email)).toMatchObject({ email, role: "admin" });
    expect(await audited()).toEqual([[email, `${email} joined as admin, invited by ${BOSS}`]]);
  });

  test("joins by a link, and is then known by its issuer and subject", async () => {
    const user = await joinWithIdentity(db, await inviteAs("viewer"), identity, null);
    expect(await accountFor(db, identity, null)).toEqual(user);
    expect(await accountFor(db, { ...identity, subject: "2" }, null)).toBeNull();
    expect(await accountFor(db, { ...identity, issuer: "github" }, null)).toBeNull();
  });

  test("stays with its account when it opens someone else's link", async () => {
    const link = await inviteAs("viewer");
    expect(await joinWithIdentity(db, link, identity, BOSS)).toBeNull();
    const boss = await accountFor(db, identity, BOSS);
    await connectIdentity(db, boss, identity);
    expect(await joinWithIdentity(db, link, identity, null)).toBeNull();
    expect(await accountFor(db, identity, null)).toMatchObject({ email: BOSS });
    expect(await findInvitation(db, link)).not.toBeNull();
  });

  test("is disconnected by a new password", async () => {
    const user = await add();
    await connectIdentity(db, user, identity);
    await resetPassword(db, user, password);
    expect(await accountFor(db, identity, null)).toBeNull();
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
    const [{ email: first }] = await listUsers(db);
    expect(await audited()).toEqual([[first, `${first} became the first admin`]]);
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
