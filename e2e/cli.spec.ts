import { readFile } from "node:fs/promises";
import { valueloop } from "./support/cli";
import { expect, expectAccessible, test } from "./support/fixtures";
import { bearer } from "./support/test-project";

const caseFile = (name: string) => `test/fixtures/cases/${name}.jsonl`;

/** The database of the server under test, which is running meanwhile. */
const BESIDE_THE_SERVER = {
  env: {
    DATABASE_URL: process.env.DATABASE_URL ?? "",
    VALUELOOP_DATA: process.env.VALUELOOP_DATA ?? "",
  },
};

test("report --json is the same on every run, from a file or a pipe", async () => {
  const file = caseFile("empty-but-seen-elsewhere");
  const fromFile = await valueloop(["report", file, "--json"]);
  const piped = await valueloop(["report", "-", "--json"], { stdin: await readFile(file, "utf8") });

  expect(fromFile.code).toBe(0);
  expect(piped.stdout).toBe(fromFile.stdout);
  const { summary, conversations } = JSON.parse(fromFile.stdout);
  expect(summary).toMatchObject({ calls: 2, conversations: 2, fail: 1, pending: 0 });
  expect(conversations).toContainEqual(
    expect.objectContaining({
      call_ids: ["c1"],
      measurable: true,
      result: "tool_fault",
      verdict: "fail",
      stage: "response",
      graded_by: "rules",
    }),
  );
});

test("report --html is one page, and warnings stay off it", async ({ stranger }) => {
  const { code, stdout, stderr } = await valueloop(["report", caseFile("one-bad-line"), "--html"]);
  expect(code).toBe(0);
  expect(stderr).toContain("line 2");

  await stranger.setContent(stdout);
  await expect(stranger.getByText(/^2 calls in/)).toBeVisible();
  await expect(stranger.getByRole("heading", { name: /Did users get/ })).toBeVisible();
  await expectAccessible(stranger);
});

test("a mistake is named on stderr, with a failing exit code", async () => {
  expect(await valueloop(["report", "no-such.jsonl"])).toEqual({
    code: 1,
    stdout: "",
    stderr: "valueloop: no-such.jsonl: there is no such file.\n",
  });
  const badSetting = await valueloop(["report"], { env: { DATABASE_URL: "mysql://db" } });
  expect(badSetting).toMatchObject({ code: 1, stderr: expect.stringContaining("DATABASE_URL") });
});

test("import, keys and report work while the server is up", async ({ project, request }) => {
  const onProject = (...args: string[]) =>
    valueloop([...args, "--project", project.slug], BESIDE_THE_SERVER);

  expect((await onProject("import", caseFile("recovery"))).stdout).toContain("2 calls added");
  expect((await onProject("import", caseFile("recovery"))).stdout).toContain("0 calls added");
  expect((await onProject("report")).stdout).toContain("100% of 1 decided conversation");

  const key = (await onProject("keys", "create", "--scope", "read")).stdout.trim();
  const summary = await request.get("/api/v1/summary", { headers: bearer(key) });
  expect(await summary.json()).toMatchObject({ calls: 2, pass: 1 });
});
