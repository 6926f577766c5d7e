import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { execa } from "execa";
import { DEMO_SERVER_NAME } from "@/demo/server";
import type { Fault } from "@/demo/server/faults";
import { Dice } from "@/demo/traffic/dice";
import { traceLineage } from "@/demo/traffic/journeys/pipelines";
import { USERS } from "@/demo/traffic/people";
import { playVisits } from "@/demo/traffic/play";
import { connectTo, transportTo } from "@/lib/evals/server-under-test";
import { GITHUB_TOKEN, REPOSITORY, secondaryRateLimit, startGitHub } from "@/test/github-server";
import { expectAccessible } from "./support/accessibility";
import { valueloop } from "./support/cli";
import { expect, test } from "./support/fixtures";
import { firstProject, withOwnProduct } from "./support/own-product";
import { ROOT } from "./support/product";
import { open } from "./support/screens";
import { bearer } from "./support/test-project";

const PATIENCE = { timeout: 90_000 };
const DAY = 86_400_000;

/** The server's repository holds its settings alone: the faults that are on. */
const RUN_SERVER = `
process.env.DEMO_FAULTS = (await import("node:fs")).readFileSync("get_lineage.txt", "utf8").split(": ")[1];
await import(${JSON.stringify(path.join(ROOT, "demo/server/stdio.ts"))});`;
const SERVER = [
  path.join(ROOT, "node_modules/.bin/tsx"),
  "--tsconfig",
  path.join(ROOT, "tsconfig.json"),
  "server.mjs",
];

const AGENT = `
import { readFileSync, writeFileSync } from "node:fs";
writeFileSync(process.env.AGENT_NOTES, JSON.stringify({ brief: readFileSync(0, "utf8"), env: process.env }));
writeFileSync("get_lineage.txt", "get_lineage: none");`;

async function createRepository(folder: string) {
  const cwd = path.join(folder, "server");
  const origin = path.join(folder, "origin.git");
  await mkdir(cwd);
  await writeFile(path.join(cwd, "get_lineage.txt"), "get_lineage: confusing_argument");
  await writeFile(path.join(cwd, "server.mjs"), RUN_SERVER);
  await writeFile(path.join(folder, "agent.mjs"), AGENT);
  const git = async (...args: string[]) =>
    (
      await execa("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
        cwd,
      })
    ).stdout;
  await git("init", "--bare", origin);
  await git("init", "--initial-branch=main");
  await git("add", ".");
  await git("commit", "-m", "Start");
  await git("remote", "add", "origin", origin);
  await git("push", "origin", "main");
  return { cwd, git };
}

async function lineageTraffic(daysAgo: number, faults: Fault[]) {
  const dice = new Dice(`loop ${daysAgo}`);
  const users = USERS.filter(
    ({ customer, program }) => customer.industry === "retail" && program.sendsAsk,
  );
  const visits = Array.from({ length: 80 }, (_, index) => ({
    id: `d${daysAgo}v${index}`,
    startsAt: Date.now() - daysAgo * DAY + index * 35 * 60_000,
    user: dice.pick(users),
    journey: traceLineage,
    release: { version: "1.0.0", faults },
  }));
  return (await playVisits(visits, dice)).calls;
}

test("a fault goes to a ticket, an eval, a pull request and a verified fix, and regresses", async ({
  stranger: page,
}) => {
  test.setTimeout(600_000);
  const folder = await mkdtemp(path.join(tmpdir(), "valueloop-loop-"));
  const { cwd, git } = await createRepository(folder);
  const github = await startGitHub();

  await withOwnProduct(page, { variables: github.variables }, async (product) => {
    const address = await firstProject(
      page,
      product,
      await lineageTraffic(12, ["confusing_argument"]),
    );
    const local = { VALUELOOP_DATA: product.dataFolder };
    const created = await valueloop(
      ["keys", "create", "--project", "main", "--scope", "read,evals,ingest"],
      { env: local },
    );
    const key = /vl_\w+/.exec(created.stdout)?.[0];
    expect(key, created.stderr).toBeDefined();
    const headers = bearer(key);
    const notes = path.join(folder, "notes.json");
    const env = {
      ...github.variables,
      VALUELOOP_URL: product.url,
      VALUELOOP_KEY: key,
      AGENT_NOTES: notes,
    };
    const send = async (data: object[]) =>
      expect(await page.request.post(`${product.url}/api/v1/traces`, { headers, data })).toBeOK();
    const failing = async () => {
      const response = await page.request.get(
        `${product.url}/api/v1/patterns?show=all&verdict=fail`,
        { headers },
      );
      return (await response.json()).items.filter(({ failed }) => failed > 0);
    };

    await test.step("the fault is one pattern across customers", async () => {
      await expect
        .poll(failing, PATIENCE)
        .toMatchObject([{ result: "bad_arguments", customers: 2 }]);
    });
    const [{ id }] = await failing();

    await test.step("its ticket is previewed, then filed despite a rate limit", async () => {
      await open(page, `${address}/settings/integrations`);
      await page.getByRole("button", { name: "Choose the tracker of Engineering" }).click();
      await page.getByLabel("Team or repository").fill(REPOSITORY);
      await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
      await expect(page.getByText(`GitHub, ${REPOSITORY}, by hand`)).toBeVisible();

      await open(page, `${address}/patterns/${id}/ticket`);
      await expect(page.getByRole("region", { name: "Ticket" })).toContainText("get_lineage");
      await expectAccessible(page);
      github.failNext(secondaryRateLimit(1), ({ method }) => method === "POST");
      await page.getByRole("button", { name: "File in GitHub" }).click();
      await expect(page.getByRole("link", { name: `${REPOSITORY}#1` })).toBeVisible(PATIENCE);
      expect(github.issues).toHaveLength(1);
    });

    await test.step("its evals fail", async () => {
      const junit = path.join(folder, "junit.xml");
      const run = await valueloop(["eval", "run", "--junit", junit, "--", ...SERVER], { env, cwd });
      expect(run.stdout, run.stderr).toMatch(/Run 1: 0 passed, [1-3] failed/);
      expect(run.code).toBe(1);
      expect(await readFile(junit, "utf8")).toContain("<failure");
    });

    await test.step("a scripted agent's fix passes them, and becomes a draft pull request", async () => {
      const main = await git("rev-parse", "main");
      const agent = `node ${path.join(folder, "agent.mjs")}`;
      const fix = await valueloop(
        ["fix", "--agent", agent, "--open-pr", "--repo", REPOSITORY, "--", ...SERVER],
        { env, cwd },
      );
      expect(fix.stderr).toMatch(/Run 3: [1-3] passed, 0 failed/);
      expect(github.pulls).toMatchObject([
        { draft: true, base: { ref: "main" }, body: expect.stringContaining(`${REPOSITORY}#1`) },
      ]);
      expect(await git("show", `origin/${github.pulls[0].head.ref}:get_lineage.txt`)).toBe(
        "get_lineage: none",
      );
      expect([
        await git("rev-parse", "main"),
        await git("rev-parse", "origin/main"),
        await git("status", "--short"),
      ]).toEqual([main, main, ""]);

      const seen = await readFile(notes, "utf8");
      expect(JSON.parse(seen).brief).toContain("get_lineage.txt");
      expect(seen).not.toContain(key);
      expect(seen).not.toContain(GITHUB_TOKEN);

      await open(page, `${address}/evals/3`);
      await expect(page.getByText(/Since run #2: [1-3] fixed, 0 broke/)).toBeVisible();
      await expectAccessible(page);
    });

    async function syncTicket() {
      await open(page, `${address}/patterns/${id}`);
      await page.getByRole("button", { name: "Sync now" }).click();
    }
    const status = async () => (await failing())[0].status;

    await test.step("the closed ticket marks it fixed, and new traffic verifies that", async () => {
      github.closeIssue(1, "completed", new Date(Date.now() - 9 * DAY));
      await syncTicket();
      await expect.poll(status, PATIENCE).toBe("fixed");
      await send(await lineageTraffic(8, []));
      await expect.poll(status, PATIENCE).toBe("verified");
    });

    await test.step("the fault comes back, and the ticket is reopened", async () => {
      await send(await lineageTraffic(4, ["confusing_argument"]));
      await expect.poll(status, PATIENCE).toBe("regressed");
      await syncTicket();
      await expect
        .poll(() => github.issues)
        .toMatchObject([
          {
            state: "open",
            comments: expect.arrayContaining([expect.stringContaining("It is back")]),
          },
        ]);
    });

    await test.step("an engineer's agent reads the same over MCP", async () => {
      const server = await connectTo(
        transportTo({ url: new URL(`${product.url}/api/mcp`), headers }),
      );
      const brief = await server.call({ tool: "get_fix_brief", arguments: { pattern: id } });
      const summary = await server.call({
        tool: "get_summary",
        arguments: { server: DEMO_SERVER_NAME },
      });
      const listed = await server.call({
        tool: "list_conversations",
        arguments: { pattern: id, limit: 1 },
      });
      const read = await server.call({
        tool: "get_conversation",
        arguments: { id: listed.data.items[0].id },
      });
      const refused = await server.call({
        tool: "get_summary",
        arguments: { verdict: "splendid" },
      });
      await server.close();
      expect(brief.text).toContain("get_lineage");
      expect(summary.data.conversations).toBe(240);
      expect(read.data.calls.map(({ tool }) => tool)).toContain("get_lineage");
      expect(refused).toMatchObject({ gave: "error", text: expect.stringContaining("verdict") });
    });
  }).finally(async () => {
    github.close();
    await rm(folder, { recursive: true, force: true });
  });
});
