import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { serve, stubDashboard } from "@/kits/typescript/test/stub-dashboard";
import { bundleCli } from "@/scripts/bundle-cli";

// A bundle starts four times as fast as the sources. It finds PGlite only inside the checkout.
const bundle = mkdtempSync(path.join(".test_cache", "cli-"));
afterAll(() => rmSync(bundle, { recursive: true }));
await bundleCli(bundle);

/** Has no tools to list, answers a call with its own line, and exits when told to crash. */
const ECHO_SERVER = `
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (!line.includes('"id"')) return console.log(line);
  const { id, method, params } = JSON.parse(line);
  if (params.name === "crash") process.exit(3);
  const text = params.name === "key" ? String(process.env.VALUELOOP_KEY) : line;
  const result = method === "tools/list" ? { tools: [] } : { content: [{ type: "text", text }] };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});`;
const ECHO = ["--", process.execPath, "-e", ECHO_SERVER];

function call(name: string, sent = "{}"): string {
  return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"${name}","arguments":${sent}}}`;
}

async function runProxy(url: string, args: string[], lines: string[] = []) {
  const env = { ...process.env, VALUELOOP_URL: url, VALUELOOP_KEY: "key" };
  const command = [path.join(bundle, "main.js"), "proxy", ...args];
  const proxy = spawn(process.execPath, command, { env });
  onTestFinished(() => void proxy.kill("SIGKILL"));
  proxy.stdin.end(lines.map((line) => `${line}\n`).join(""));
  const [stdout, stderr, [code]] = await Promise.all([
    text(proxy.stdout),
    text(proxy.stderr),
    once(proxy, "close"),
  ]);
  return { code, stdout, stderr };
}

const echoed = (stdout: string): string => JSON.parse(stdout).result.content[0].text;

test("the server gets its own arguments to the last digit, and the flags apply", async () => {
  const { url, calls } = await stubDashboard();
  const own = '"row":9007199254740993,"token":"t-1"';
  const flags = ["--server", "echo", "--customer", "acme", "--redact", "row,token"];
  const sent = call("find", `{${own},"user_query":"Find it"}`);
  const { code, stdout, stderr } = await runProxy(url, [...flags, ...ECHO], [sent]);

  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(echoed(stdout)).toBe(call("find", `{${own}}`));
  expect(calls).toMatchObject([{ server: "echo", customer: "acme", user_query: "Find it" }]);
  expect(JSON.stringify(calls)).not.toContain("t-1");
});

test("lines that are no call pass byte for byte", async () => {
  const { url } = await stubDashboard();
  const lines = ["not JSON", '{ "jsonrpc": "2.0",  "method": "notifications/é", "n": 1.0 }'];
  expect((await runProxy(url, ECHO, lines)).stdout).toBe(`${lines.join("\n")}\n`);
});

test("a crash is recorded, and gives the proxy its exit code", async () => {
  const { url, calls } = await stubDashboard();
  expect(await runProxy(url, ECHO, [call("crash")])).toMatchObject({ code: 3, stdout: "" });
  expect(calls).toMatchObject([
    { tool: "crash", error: { message: "Connection closed: the server exited with 3." } },
  ]);
});

test("with the dashboard down the call is answered, by a server that has no key", async () => {
  const { url, stop } = await serve(() => {});
  stop();
  const { code, stdout, stderr } = await runProxy(url, ECHO, [call("key")]);
  expect(code).toBe(0);
  expect(echoed(stdout)).toBe("undefined");
  expect(stderr).toContain("1 of 1 calls did not reach the dashboard");
});

test.each([
  [[], "Name one server"],
  [["--", "./no-such-program"], "Cannot run ./no-such-program"],
  [["--user-header", "X-User", "--", "node"], "stdio has no headers"],
  [["--nudges", "often", "--", "node"], "Choose among empty"],
  [["--config", "missing.mjs", "--", "node"], "Cannot load missing.mjs"],
])("%j is refused with its reason", async (args, reason) => {
  const { code, stdout, stderr } = await runProxy("", args);
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toContain(reason);
});
