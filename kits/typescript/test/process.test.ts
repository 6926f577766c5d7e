import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { serve, stubDashboard } from "./stub-dashboard";

const SERVER = ["--import", "tsx", path.join(import.meta.dirname, "stdio-server.ts")];
const CALL = {
  jsonrpc: "2.0",
  id: 1,
  method: "tools/call",
  params: { name: "search", arguments: { query: "orders", user_query: "Find orders" } },
};

/** Resolves once a server of its own has answered one call. */
async function callServer(url: string, flags: string[] = []) {
  const env = { ...process.env, VALUELOOP_URL: url, VALUELOOP_KEY: "key" };
  const server = spawn(process.execPath, [...SERVER, ...flags], { env });
  onTestFinished(() => void server.kill("SIGKILL"));
  let stdout = "";
  server.stdout.on("data", (chunk) => {
    stdout += chunk;
  });
  const ended = Promise.all([once(server, "close"), text(server.stderr)]).then(
    ([[code, signal], stderr]) => ({ exit: code ?? signal, stderr, stdout }),
  );
  server.stdin.write(`${JSON.stringify(CALL)}\n`);
  await once(server.stdout, "data");
  return { server, ended };
}

test.each([
  { how: "its input ends", signal: null, flags: [], exit: 0 },
  { how: "a signal ends it", signal: "SIGTERM", flags: [], exit: "SIGTERM" },
  { how: "it calls process.exit", signal: "SIGTERM", flags: ["--exit-on-signal"], exit: 7 },
] as const)("the last call is sent when $how", async ({ signal, flags, exit }) => {
  const { url, calls, catalogues } = await stubDashboard();
  const { server, ended } = await callServer(url, [...flags]);
  if (signal) server.kill(signal);
  else server.stdin.end();
  expect(await ended).toMatchObject({ exit, stderr: "" });
  expect(calls).toMatchObject([{ tool: "search", user_query: "Find orders" }]);
  expect(catalogues).toMatchObject([{ server: "catalog" }]);
});

test.each(["down", "hanging"])("a dashboard that is %s costs only the record", async (state) => {
  const { url, stop } = await serve(() => {});
  if (state === "down") stop();
  const { server, ended } = await callServer(url);
  server.stdin.end();
  const { exit, stdout, stderr } = await ended;
  expect(exit).toBe(0);
  expect(JSON.parse(stdout).result.structuredContent).toEqual({ results: [{ name: "orders" }] });
  expect(stderr).toContain("1 of 1 calls did not reach the dashboard");
});

test.each([
  ["", "set VALUELOOP_URL and VALUELOOP_KEY"],
  ["localhost:3000", "VALUELOOP_URL must be like"],
])("with the address %j it warns once, and the tool still runs", async (url, warning) => {
  const { server, ended } = await callServer(url);
  server.stdin.end();
  const { stdout, stderr } = await ended;
  expect(JSON.parse(stdout).result.isError).toBeUndefined();
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(warning)]);
});
