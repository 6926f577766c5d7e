import { type BrowserContext, test as base, type Page } from "@playwright/test";
import { inArray } from "drizzle-orm";
import { connect, type Database } from "@/db/client";
import { users } from "@/db/schema/access";
import { addUser } from "@/lib/access/users";
import type { Role } from "@/lib/model/roles";
import { parseConfig } from "@/lib/runtime/config";
import { databaseAddress } from "@/lib/runtime/database";
import { type Account, PASSWORD, signIn, uniqueName } from "./accounts";
import { createTestProject, type TestProject } from "./test-project";

export { expect } from "@playwright/test";
export { expectAccessible } from "./accessibility";

const SIGNED_OUT = { cookies: [], origins: [] };

interface TestFixtures {
  /** An empty project of this test's own. */
  project: TestProject;
  /** A page in another browser, where nobody is signed in. */
  stranger: Page;
  /** A page in another browser, signed in as a new user with this role, and by default every project. */
  signedInAs(role: Role, projectIds?: string[]): Promise<Account & { page: Page }>;
}

interface WorkerFixtures {
  /** The database of the server under test. */
  db: Database;
  adminState: Awaited<ReturnType<BrowserContext["storageState"]>>;
}

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set ${name}, or unset E2E_URL to test the built product.`);
  return value;
}

/** `page` and `request` are signed in as an admin. All tests share that session: never end it. */
export const test = base.extend<TestFixtures, WorkerFixtures>({
  db: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern.
    async ({}, use) => {
      const connection = connect(databaseAddress(parseConfig(process.env)), 2);
      await use(connection.db);
      await connection.close();
    },
    { scope: "worker" },
  ],

  adminState: [
    async ({ playwright }, use) => {
      const request = await playwright.request.newContext({ baseURL: setting("E2E_URL") });
      await signIn(request, { email: setting("E2E_EMAIL"), password: setting("E2E_PASSWORD") });
      await use(await request.storageState());
      await request.dispose();
    },
    { scope: "worker" },
  ],

  baseURL: process.env.E2E_URL,

  storageState: ({ adminState }, use) => use(adminState),

  project: async ({ db, request }, use) => use(await createTestProject(db, request)),

  stranger: async ({ browser }, use) => {
    const context = await browser.newContext({ storageState: SIGNED_OUT });
    await use(await context.newPage());
    await context.close();
  },

  signedInAs: async ({ browser, db }, use) => {
    const contexts: BrowserContext[] = [];
    const userIds: string[] = [];
    await use(async (role, projectIds) => {
      const account = { email: `${uniqueName(role)}@example.com`, password: PASSWORD };
      userIds.push((await addUser(db, { ...account, role, projectIds })).id);
      const context = await browser.newContext({ storageState: SIGNED_OUT });
      contexts.push(context);
      await signIn(context.request, account);
      return { ...account, page: await context.newPage() };
    });
    await Promise.all(contexts.map((context) => context.close()));
    await db.delete(users).where(inArray(users.id, userIds));
  },
});
