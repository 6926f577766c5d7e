import { spawn } from "node:child_process";
import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { flush, instrument, type Options, redactFields } from "@/kits/typescript/src";

const ROUNDS = 20;
const CALLS_PER_ROUND = 500;
const BUDGET_MS = 0.2;

// In a process of its own, so that its work is not counted as the kit's.
const DASHBOARD = `
const server = require("node:http").createServer((request, response) =>
  request.resume().on("end", () => response.end('{"rejected":[]}')));
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
process.stdin.resume().on("end", process.exit);`;

const CALL = {
  name: "search",
  arguments: {
    query: "orders",
    outcome_id: "find-orders-7k2p",
    user_query: "Which tables hold orders?",
    rationale: "It searches by name.",
    query_intent: "find the tables",
  },
};
const description = "One row per order placed, with its customer, its total and its state.";
const results = Array.from({ length: 18 }, (_, row) => ({ name: `orders_${row}`, description }));
const RESULT = { content: [{ type: "text" as const, text: JSON.stringify({ results }) }] };

async function contestant(name: string, options?: Options) {
  const server = new McpServer({ name, version: "1.0.0" });
  server.registerTool("search", { inputSchema: { query: z.string() } }, () => RESULT);
  if (options) instrument(server, options);
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "bench", version: "1.0.0" });
  await Promise.all([server.connect(far), client.connect(near)]);
  return { name, client, latencies: [] as number[], processorMs: [] as number[] };
}

async function runRound(runner: Awaited<ReturnType<typeof contestant>>): Promise<void> {
  const before = process.cpuUsage();
  for (let call = 0; call < CALLS_PER_ROUND; call++) {
    const start = performance.now();
    await runner.client.callTool(CALL);
    runner.latencies.push(performance.now() - start);
    await setImmediate();
  }
  await flush();
  const { user, system } = process.cpuUsage(before);
  runner.processorMs.push((user + system) / 1000 / CALLS_PER_ROUND);
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

const dashboard = spawn(process.execPath, ["-e", DASHBOARD]);
const [port] = await once(dashboard.stdout, "data");
const address = { url: `http://127.0.0.1:${String(port).trim()}`, key: "key" };

const bare = await contestant("without the kit");
const plain = await contestant("with the kit", address);
const loaded = await contestant("with identify, redact and nudges", {
  ...address,
  identify: () => ({ customer: "acme", user: "ada" }),
  redact: redactFields(["email"]),
  nudges: ["empty", "deep_pagination", "missing_content"],
});
const runners = [bare, plain, loaded];
// In turns, so that a change in the machine's load falls on all alike.
for (let round = 0; round < ROUNDS; round++) {
  for (const runner of runners) await runRound(runner);
}
const { sent, dropped } = await flush();
dashboard.stdin.end();

const addedMs = (runner: typeof bare) => median(runner.latencies) - median(bare.latencies);
const rows = runners.map((runner) => [
  runner.name,
  {
    "median ms": median(runner.latencies).toFixed(3),
    "added ms": addedMs(runner).toFixed(3),
    "processor ms, with shipping": median(runner.processorMs).toFixed(3),
  },
]);
console.log(
  `${JSON.stringify([CALL, RESULT]).length} bytes a call; ${sent} sent, ${dropped} dropped`,
);
console.table(Object.fromEntries(rows));
if (addedMs(plain) > BUDGET_MS) throw new Error(`The kit adds more than ${BUDGET_MS} ms.`);
