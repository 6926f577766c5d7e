import { encode } from "next-auth/jwt";
import { describe, expect, test, vi } from "vitest";
import { startSession } from "@/lib/access/sessions";
import { addUser } from "@/lib/access/users";
import { privateEndpoints, serverActions, sourceFiles } from "@/test/app-files";
import { testDatabase, testProject } from "@/test/database";

const { db } = await testDatabase();
const project = await testProject(db);
const SECRET = "a secret for this test alone";
let cookie = "";

vi.mock("server-only", () => ({}));
vi.mock("next/headers", () => ({ headers: async () => new Headers({ cookie }) }));
vi.mock("@/lib/runtime/database", async (original) => ({
  ...(await original()),
  getDatabase: () => db,
}));
vi.stubEnv("NEXTAUTH_SECRET", SECRET);
vi.stubEnv("NEXTAUTH_URL", "http://localhost");
vi.stubEnv("__NEXT_EXPERIMENTAL_AUTH_INTERRUPTS", "true");

const viewer = await addUser(db, {
  email: "viewer@example.com",
  password: "correct horse battery",
  role: "viewer",
});
const viewerToken = await encode({
  token: { sub: await startSession(db, viewer.id) },
  secret: SECRET,
});

const UNAUTHORIZED = { digest: expect.stringMatching(/;401$|^NEXT_REDIRECT;\w+;\/sign-in;/) };
const FORBIDDEN = { digest: expect.stringMatching(/;403$/) };

const OPEN_TO_STRANGERS = ["acceptInvitationAction", "carryInvitationAction"];
const OPEN_TO_VIEWERS = [...OPEN_TO_STRANGERS, "changePasswordAction", "beginConnectingAction"];

const sources = ["actions", "app", "components", "lib"].flatMap(sourceFiles);
const actions = await serverActions();
const actionsBut = (names: string[]) => actions.filter(([name]) => !names.includes(name));

describe("a server action", () => {
  test("is always exported from a file of actions, where these tests find it", () => {
    const inline = sources.filter(({ source }) => /^ +"use server"/m.test(source));
    expect(inline.map(({ file }) => file)).toEqual([]);
    expect(actions.map(([name]) => name)).toEqual(expect.arrayContaining(OPEN_TO_VIEWERS));
  });

  test.each(actionsBut(OPEN_TO_STRANGERS))("%s refuses a stranger", async (_, action) => {
    cookie = "";
    await expect(action(project.slug, new FormData())).rejects.toMatchObject(UNAUTHORIZED);
  });

  test.each(actionsBut(OPEN_TO_VIEWERS))("%s refuses a viewer", async (_, action) => {
    cookie = `next-auth.session-token=${viewerToken}`;
    await expect(action(project.slug, new FormData())).rejects.toMatchObject(FORBIDDEN);
  });
});

// A browser cannot show this: there a layout's check hides a page that has none. But Next renders
// a page without its layouts when the router asks for just that part.
describe("a page, without its layouts,", () => {
  const pages = privateEndpoints().filter(({ kind }) => kind === "page");

  test.each(pages)("$pattern refuses a stranger", async ({ file }) => {
    cookie = "";
    const { default: Page } = await import(file);
    const props = {
      params: Promise.resolve({ project: project.slug }),
      searchParams: Promise.resolve({}),
    };
    await expect(Page(props)).rejects.toMatchObject(UNAUTHORIZED);
  });
});
