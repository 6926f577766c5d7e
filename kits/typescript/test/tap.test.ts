import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { type Options, stats } from "../src";
import { NUDGES } from "../src/agent/nudges";
import { type JsonObject, objectOf } from "../src/json";
import { type Message, toolsIn } from "../src/wire/protocol";
import { ASK_TIMEOUT_MS, Relay } from "../src/wire/relay";
import { ServerMemory } from "../src/wire/server-memory";
import { Tap } from "../src/wire/tap";
import { collector } from "./collector";

const PAGES = [
  { tools: [{ name: "search", inputSchema: { type: "object" } }], nextCursor: "2" },
  { tools: [{ name: "approve", inputSchema: { type: "object", properties: { rationale: {} } } }] },
];
const ANSWER = { content: [{ type: "text", text: '[{"name":"orders"}]' }] };

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

/** A server that lists its pages by itself, and otherwise answers when the test says so. */
function connection(options: Options = {}, pages: JsonObject[] | null = PAGES) {
  const { deliver, ...received } = collector();
  const tap = new Tap(new ServerMemory({ name: "catalog" }), { deliver, ...options });
  const relay = new Relay(tap);
  const atServer: Message[] = [];
  const atClient: Message[] = [];

  function reply(message: Message): void {
    const onward = relay.fromServer(message);
    if (onward) atClient.push(onward);
  }
  function toServer(message: Message): void {
    atServer.push(message);
    const page = pages?.[objectOf(message.params).cursor ? 1 : 0];
    if (message.method === "tools/list" && page) reply({ id: message.id, result: page });
  }
  function send(message: Message): Promise<void> {
    relay.fromClient(message, {}, { toServer, toClient: (answer) => atClient.push(answer) });
    return relay.settled();
  }
  const call = (id: number, name = "search", sent: unknown = {}) =>
    send({ id, method: "tools/call", params: { name, arguments: sent } });
  return { ...received, tap, atServer, atClient, send, call, reply };
}

test("a paged list keeps its cursor, and ends with report_problem", async () => {
  const { send, atClient } = connection({ reportProblem: true });
  await send({ id: 1, method: "tools/list" });
  await send({ id: 2, method: "tools/list", params: { cursor: "2" } });
  const names = atClient.map(({ result }) => toolsIn(result).map(({ name }) => name));
  expect(names).toEqual([["search"], ["approve", "report_problem"]]);
  expect(atClient[0]?.result).toMatchObject({ nextCursor: "2" });
});

test("the kit reads every page itself, once, unseen by the client", async () => {
  const { call, atServer, atClient, catalogues } = connection();
  await Promise.all([call(1, "approve", { rationale: "Mine" }), call(2), call(3, "unknown")]);
  expect(atServer.map(({ method }) => method?.slice(6))).toEqual(
    "list list call call call".split(" "),
  );
  expect(atServer[2]?.params).toEqual({ name: "approve", arguments: { rationale: "Mine" } });
  expect(atClient).toEqual([]);
  expect(await catalogues()).toEqual([{ server: "catalog", tools: PAGES.flatMap(toolsIn) }]);
});

test("a changed list is read again", async () => {
  const pages = [{ tools: [{ name: "search" }] }];
  const { call, reply, catalogues } = connection({}, pages);
  await call(1);
  pages[0] = { tools: [{ name: "search" }, { name: "create" }] };
  reply({ method: "notifications/tools/list_changed" });
  await call(2);
  expect((await catalogues()).at(-1)?.tools).toHaveLength(2);
});

test("a server that never lists delays one call, and its late list stays hidden", async () => {
  vi.useFakeTimers();
  const { call, reply, atServer, atClient } = connection({}, null);
  const first = call(1);
  await vi.advanceTimersByTimeAsync(ASK_TIMEOUT_MS);
  await first;
  await call(2);
  expect(atServer.slice(1).map(({ id }) => id)).toEqual([1, 2]);
  reply({ id: atServer[0]?.id, result: PAGES[1] });
  expect(atClient).toEqual([]);
});

test("a server's own report_problem is left to it", async () => {
  const pages = [{ tools: [{ name: "report_problem" }] }];
  const { call, send, atServer, atClient } = connection({ reportProblem: true }, pages);
  await call(1, "report_problem");
  expect(atServer.at(-1)?.id).toBe(1);
  await send({ id: 2, method: "tools/list" });
  expect(atClient).toEqual([{ id: 2, result: pages[0] }]);
});

test("the clock and the ids can be given", async () => {
  let time = Date.UTC(2026, 10, 3);
  const ids = ["call", "session"];
  const { call, reply, calls } = connection({ now: () => time, newId: () => ids.shift() ?? "" });
  await call(1);
  time += 120;
  reply({ id: 1, result: ANSWER });
  expect(await calls()).toMatchObject([
    { id: "call", session_id: "session", timestamp: "2026-11-03T00:00:00.000Z", duration_ms: 120 },
  ]);
});

test("a request from the server is not taken for the reply of the same id", async () => {
  const { call, reply, calls } = connection();
  await call(1);
  reply({ id: 1, method: "elicitation/create" });
  reply({ id: 1, result: ANSWER });
  expect(await calls()).toMatchObject([{ response: ANSWER }]);
});

test("calls that are cancelled or cut off are recorded, once", async () => {
  const { call, send, reply, tap, calls } = connection();
  await Promise.all([call(1), call(2)]);
  await send({ method: "notifications/cancelled", params: { requestId: 1, reason: "Timed out" } });
  reply({ id: 1, result: ANSWER });
  tap.close();
  expect(await calls()).toMatchObject([
    { status: "cancelled", error: { message: "The client cancelled the call: Timed out" } },
    { status: "error", error: { message: "The call was abandoned before the tool answered." } },
  ]);
});

test("a call that is repeated with input counts once", async () => {
  const { call, reply, atClient, calls } = connection({ nudges: ["always"] });
  const needsInput = { id: 1, result: { resultType: "input_required", requestState: "s" } };
  await call(1);
  reply(needsInput);
  await call(2);
  reply({ id: 2, result: ANSWER });
  expect(atClient[0]).toBe(needsInput);
  expect(await calls()).toMatchObject([{ response: ANSWER }]);
});

test.each([
  [{ resultType: "task", taskId: "t" }, "tasks/get", { status: "completed", result: ANSWER }],
  [{ task: { taskId: "t" } }, "tasks/result", ANSWER],
])("a task is recorded with its result: %j", async (created, method, result) => {
  const { call, send, reply, calls } = connection();
  await call(1);
  reply({ id: 1, result: created });
  await send({ id: 2, method: "tasks/get", params: { taskId: "t" } });
  reply({ id: 2, result: { status: "working" } });
  await send({ id: 3, method, params: { taskId: "t" } });
  reply({ id: 3, result });
  expect(await calls()).toMatchObject([{ tool: "search", response: ANSWER }]);
});

test.each([
  ["tasks/get", { status: "failed" }, "error", "The task ended as failed."],
  ["tasks/get", { status: "cancelled" }, "cancelled", "The task ended as cancelled."],
  ["tasks/cancel", { status: "cancelled", statusMessage: "Stopped" }, "cancelled", "Stopped"],
  ["tasks/cancel", { resultType: "complete" }, "cancelled", "The task ended as cancelled."],
])("a task that %s ends with %j is recorded as %s", async (method, result, status, message) => {
  const { call, send, reply, calls } = connection();
  await call(1);
  reply({ id: 1, result: { task: { taskId: "t" } } });
  await send({ id: 2, method, params: { taskId: "t" } });
  reply({ id: 2, result });
  expect(await calls()).toMatchObject([{ status, error: { message } }]);
});

test("shape-only keeps a cancellation, and of its reason only that it was a timeout", async () => {
  const { call, send, calls } = connection({ shapeOnly: true });
  for (const [requestId, reason] of ["Dana pressed stop", "Request timed out"].entries()) {
    await call(requestId);
    await send({ method: "notifications/cancelled", params: { requestId, reason } });
  }
  expect(
    (await calls()).map(({ status, error, error_type }) => [status, error, error_type]),
  ).toEqual([
    ["cancelled", undefined, undefined],
    ["cancelled", undefined, "timeout"],
  ]);
});

test("the fourth page by cursor is nudged, and a new search starts the count again", async () => {
  const { call, reply, atClient } = connection({ nudges: ["deep_pagination"] });
  for (const [id, cursor] of [undefined, "a", "b", "c", undefined, "a"].entries()) {
    await call(id, "search", { cursor });
    reply({ id, result: ANSWER });
  }
  const nudged = atClient.filter((answer) =>
    JSON.stringify(answer).includes(NUDGES.deep_pagination),
  );
  expect(nudged.map(({ id }) => id)).toEqual([3]);
});

test("redact works on a copy, and a call that it fails on is not sent", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const { call, reply, atClient, calls } = connection({
    identify: () => Promise.reject(new Error("No account")),
    redact(record) {
      if (record.tool === "approve") throw new Error("A fault in the hook");
      objectOf(record.response).content = [];
      return record.tool === "search" ? record : null;
    },
  });
  const { dropped } = stats();
  for (const [id, tool] of ["search", "approve", "secret"].entries()) {
    await call(id, tool);
    reply({ id, result: structuredClone(ANSWER) });
  }
  expect(await calls()).toMatchObject([{ tool: "search", response: { content: [] } }]);
  expect(atClient.map(({ result }) => result)).toEqual([ANSWER, ANSWER, ANSWER]);
  expect(stats().dropped).toBe(dropped + 1);
});

test("a huge response is sent as its shape", async () => {
  const { call, reply, calls } = connection();
  await call(1, "search", { query: "all" });
  reply({ id: 1, result: { content: [], structuredContent: ["x".repeat(5_000_000), "y"] } });
  const [record] = await calls();
  expect(record).toMatchObject({ arguments: { query: "all" }, row_count: 2 });
  expect(record).not.toHaveProperty("response");
});

test("whatever the arguments and the result, shape-only sends none of their values", async () => {
  const secret = fc.constant("s3cret");
  const key = fc.constantFrom("query", "filters", "where", "or", "value", "op", "rows", "text");
  const { nested } = fc.letrec((tie) => ({
    nested: fc.oneof(
      { maxDepth: 4 },
      secret,
      fc.array(tie("nested")),
      fc.dictionary(key, tie("nested")),
    ),
  }));
  const property = fc.asyncProperty(nested, nested, fc.boolean(), async (sent, data, fails) => {
    const { call, reply, calls } = connection({ shapeOnly: true });
    await call(1, "search", sent);
    reply(fails ? { id: 1, error: { message: "s3cret", data } } : { id: 1, result: data });
    const records = await calls();
    expect(records).toHaveLength(1);
    expect(JSON.stringify(records)).not.toContain("s3cret");
  });
  await fc.assert(property, { seed: 4, numRuns: 100 });
});
