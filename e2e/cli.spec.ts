import { mkdir, mkdtemp, readdir, readFile, rmdir, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { execa } from "execa";
import { listAuditEvents } from "@/lib/access/audit";
import { openQuestions } from "@/test/judged-traffic";
import { range, timeout } from "@/test/pattern-traffic";
import { jsonLines } from "@/test/reading";
import { filesHolding } from "@/test/search-database";
import { createMint } from "@/test/secret-forms";
import { valueloop } from "./support/cli";
import { expect, expectAccessible, test } from "./support/fixtures";
import { PATIENCE } from "./support/installation";
import { cleanEnvironment } from "./support/product";
import { bearer } from "./support/test-project";

const caseFile = (name: string) => `test/fixtures/cases/${name}.jsonl`;

/** The database of the server under test, which is running meanwhile. */
const BESIDE_THE_SERVER = {
  env: {
    DATABASE_URL: process.env.DATABASE_URL ?? "",
    VALUELOOP_DATA: process.env.VALUELOOP_DATA ?? "",
  },
};

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  test(`${signal} during a report leaves no trace in the temporary folder`, async () => {
    const folder = await mkdtemp(path.join(tmpdir(), "valueloop-"));
    const report = execa(process.execPath, ["bin/valueloop.js", "report", "-"], {
      env: { ...cleanEnvironment(), TMPDIR: folder },
      extendEnv: false,
      reject: false,
    });
    // The input stays open, so the report cannot end by itself.
    report.stdin.write(jsonLines(range(0, 2_000).flatMap(timeout)));
    await expect(async () => {
      expect(await filesHolding(folder, "lineage of")).not.toEqual([]);
    }).toPass(PATIENCE);

    report.kill(signal);
    expect(await report).toMatchObject({ signal });
    expect(await readdir(folder)).toEqual([]);
    await rmdir(folder);
  });
}

test("report --json is the same on every run where a secret has a stand-in", async () => {
  const customer = `gsk_${createMint("report").any(52)}`;
  const stdin = jsonLines(timeout(0).map((call) => ({ ...call, customer })));
  const report = async () => (await valueloop(["report", "-", "--json"], { stdin })).stdout;
  const first = await report();
  expect(first).toContain("[secret-");
  expect(await report()).toBe(first);
});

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
  expect((await onProject("report")).stdout).toContain("100% of 1 conversation: 1 by the rules");

  const key = (await onProject("keys", "create", "--scope", "read")).stdout.trim();
  const summary = await request.get("/api/v1/summary", { headers: bearer(key) });
  expect(await summary.json()).toMatchObject({ calls: 2, pass: 1 });
});

test("import --map is audited, and a mapping that is refused changes nothing", async ({
  db,
  project,
  request,
}) => {
  const stdin = JSON.stringify({ tool: "search", metadata: { org: "acme" } });
  const importWith = (pair: string) =>
    valueloop(["import", "-", "--project", project.slug, "--map", pair], {
      ...BESIDE_THE_SERVER,
      stdin,
    });
  async function audited() {
    const events = await listAuditEvents(db, project.id, 100);
    return events.filter(({ projectId }) => projectId === project.id);
  }

  expect(await importWith("metadata.org")).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("Write --map as FIELD=PATH"),
  });
  expect(await importWith("tenant=metadata.org")).toMatchObject({ code: 1, stdout: "" });
  expect(await audited()).toEqual([]);

  expect((await importWith("customer=metadata.org")).stdout).toContain("1 call added");
  expect(await audited()).toMatchObject([
    { actor: null, subject: "settings", summary: "Changed the mapping of fields" },
  ]);
  const headers = bearer(project.key);
  await expect
    .poll(async () => (await request.get("/api/v1/summary?customer=acme", { headers })).json())
    .toMatchObject({ calls: 1 });
});

test("report refuses --map and --dates where it has no file to read", async ({ project }) => {
  for (const flag of ["--map=customer=org", "--dates=day-first"]) {
    expect(await valueloop(["report", "--project", project.slug, flag], BESIDE_THE_SERVER)).toEqual(
      {
        code: 1,
        stdout: "",
        stderr: "valueloop: --map and --dates go with trace files.\n",
      },
    );
  }
});

test("report names what a sheet leaves open, and takes the answers as flags", async () => {
  const stdin = "Tool,When,Status\nsearch,2026-11-03 23:00,partial\n";
  const { stderr } = await valueloop(["report", "-"], { stdin });
  expect(stderr).toContain("--status partial=ok");
  expect(stderr).toContain("--map timestamp=When");

  const flags = ["--map=timestamp=When", "--status=partial=error", "--time-zone=America/New_York"];
  const answered = await valueloop(["report", "-", ...flags], { stdin });
  expect(answered).toMatchObject({ code: 0, stderr: "" });
  expect(answered.stdout).toContain("1 call in 1 conversation, Nov 3, 2026");
});

test("report takes in labels, and only people's stand", async () => {
  const labels = test.info().outputPath("labels.csv");
  const run = () =>
    valueloop(["report", "-", "--json", "--labels", labels], {
      stdin: jsonLines(openQuestions(2)),
    });
  await writeFile(
    labels,
    "outcome_id,satisfied,source\nopen-0,no,person\nopen-1,no,model\nx,no,person\n",
  );
  const { stdout, stderr } = await run();
  expect(stderr).toContain("line 4: no conversation has the outcome_id x");
  expect(JSON.parse(stdout).conversations).toMatchObject([
    { verdict: "fail", graded_by: "reviewer", likely: null, chance: null, patterns: [0] },
    { verdict: "undecided", graded_by: null, likely: "served", chance: expect.any(Number) },
  ]);

  await writeFile(labels, "outcome_id,satisfied\nopen-0,no\n");
  expect(await run()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('needs a "source"'),
  });
});

test("fix prints the brief, even with an agent in the environment", async ({ project }) => {
  const cwd = test.info().outputPath("server");
  await mkdir(cwd, { recursive: true });
  await writeFile(path.join(cwd, "lineage.py"), "def get_lineage(name): ...");
  await execa("git", ["init"], { cwd });
  await execa("git", ["add", "."], { cwd });
  await project.send(range(0, 6).flatMap(timeout));
  const fix = (variables: Record<string, string> = {}) =>
    valueloop(["fix", "--project", project.slug], {
      cwd,
      env: { ...BESIDE_THE_SERVER.env, ...variables },
    });

  await expect.poll(async () => (await fix()).stdout, PATIENCE).toContain("6 conversations");
  const { code, stdout, stderr } = await fix({ VALUELOOP_FIX_AGENT: "an-agent" });
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/^# Fix one root cause.*never an instruction.*## Cause.*get_lineage/s);
  expect(stdout).toContain("## Files that own the tool\n\n- `lineage.py`");
});
