import { mkdir, realpath, writeFile } from "node:fs/promises";
import path from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { APIRequestContext } from "@playwright/test";
import { expect, expectAccessible, test } from "./support/fixtures";
import { ROOT } from "./support/product";
import { bearer } from "./support/test-project";

const KIT_SERVER = ["--import", "tsx", "kits/typescript/test/stdio-server.ts"];
const FILESYSTEM_SERVER = "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js";

interface Call {
  name: string;
  arguments: Record<string, unknown>;
}

/** Starts a stdio server under Node, makes the calls as a real client, and closes it. */
async function converse(args: string[], calls: Call[], env: Record<string, string> = {}) {
  const client = new Client({ name: "test-agent", version: "1.0.0" });
  const server = { command: process.execPath, args, env, cwd: ROOT, stderr: "ignore" } as const;
  await client.connect(new StdioClientTransport(server));
  const { tools } = await client.listTools();
  const results = [];
  for (const call of calls) results.push(await client.callTool(call));
  await client.close();
  return { tools: tools.map((tool) => tool.name), results };
}

function forGoal(ask: string, calls: Call[]): Call[] {
  const added = { outcome_id: "goal-7k2p", user_query: ask };
  return calls.map((call) => ({ ...call, arguments: { ...call.arguments, ...added } }));
}

async function expectOnePass(request: APIRequestContext, key: string, calls: number) {
  const summary = async () =>
    (await request.get("/api/v1/summary", { headers: bearer(key) })).json();
  await expect
    .poll(summary, { timeout: 60_000 })
    .toMatchObject({ calls, conversations: 1, pass: 1 });
}

test("with first run's key, the kit's calls become one graded conversation", async ({
  page,
  project,
  request,
}) => {
  await page.goto(project.path);
  const steps = page.getByRole("list", { name: "Steps to add the kit" });
  await expect(steps).toContainText("npm install ./valueloop-kit.tgz");
  await page.getByRole("button", { name: "Python" }).click();
  await expect(steps).toContainText("from valueloop_kit import instrument");
  await page.getByRole("button", { name: "Fill in a fresh key" }).click();
  await expect(steps).not.toContainText("YOUR_KEY");
  await expectAccessible(page);
  const exported = (await steps.innerText()).matchAll(/export (\w+)=(\S+)/g);
  const env = Object.fromEntries([...exported].map(([, name, value]) => [name, value]));

  const calls = [
    { name: "search", arguments: { query: 7 } },
    { name: "search", arguments: { query: "orders" } },
  ];
  const withKit = await converse(KIT_SERVER, forGoal("Does the orders table exist?", calls), env);
  expect(withKit).toEqual(await converse([...KIT_SERVER, "--bare"], calls));
  expect(withKit.results.map((result) => result.isError)).toEqual([true, undefined]);
  await expectOnePass(request, project.key, calls.length);
});

test("the proxy does the same for a published server", async ({ baseURL, project, request }) => {
  await mkdir(test.info().outputPath("files"));
  const folder = await realpath(test.info().outputPath("files"));
  await writeFile(path.join(folder, "sales_orders.csv"), "id,total\n1,20\n");
  const server = [FILESYSTEM_SERVER, folder];
  const proxy = ["bin/valueloop.js", "proxy", "--", process.execPath, ...server];
  const env = { VALUELOOP_URL: baseURL ?? "", VALUELOOP_KEY: project.key };

  const calls = [
    { name: "get_file_info", arguments: {} },
    { name: "get_file_info", arguments: { path: "sales_orders.csv" } },
  ];
  const proxied = await converse(
    proxy,
    forGoal("What is the size of sales_orders.csv?", calls),
    env,
  );
  expect(proxied).toEqual(await converse(server, calls));
  expect(proxied.results.map((result) => result.isError)).toEqual([true, undefined]);
  await expectOnePass(request, project.key, calls.length);
});
