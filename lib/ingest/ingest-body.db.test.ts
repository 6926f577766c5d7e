import { beforeEach, describe, expect, test } from "vitest";
import { stringifyJson } from "@/lib/util/json";
import { testDatabase, testProject } from "@/test/database";
import { storedCalls } from "@/test/stored-calls";
import { ingest } from "@/test/traffic";
import { ingestBody } from "./ingest-body";

const { db } = await testDatabase();
let projectId: string;
beforeEach(async () => {
  projectId = (await testProject(db)).id;
});

const send = (...records: object[]) => ingest(db, projectId, records);
const stored = () => storedCalls(db, projectId);
const timestamp = "2026-11-03T09:14:03Z";

test("one bad record among a hundred is named, and the rest are stored", async () => {
  const records = Array.from({ length: 100 }, (_, n) => (n === 41 ? {} : { id: n, tool: "t" }));
  expect(await send(...records)).toEqual({
    accepted: 99,
    duplicates: 0,
    rejected: [{ index: 41, reason: '"tool" is missing' }],
  });
  expect(await stored()).toHaveLength(99);
});

test.each(["", "[]", "hello", '{"id": 1}'])("a body of %j is refused", async (body) => {
  await expect(ingestBody(db, projectId, Buffer.from(body), 0)).rejects.toMatchObject({
    code: "invalid_input",
    message: expect.stringContaining("No call could be read"),
  });
});

test("NUL, half an emoji, a 64-bit integer and 5 MB survive", async () => {
  const awkward = { "a\0b": "x\0y", cut: "ok \ud83d", id: 107505301260286111n };
  const response = { ...awkward, long: "row ".repeat(1_250_000) };
  await send({ tool: "se\0arch", user_query: "a\0\ud83d", arguments: awkward, response });
  const [call] = await stored();
  expect(call).toMatchObject({ tool: "se\uFFFDarch", ask: "a\0\ud83d", arguments: awkward });
  expect(call?.response).toEqual(response);
});

test("no part of a call is stored with a credential", async () => {
  const leak = { api_key: "k-123456" };
  const prose = "use password=k-123456";
  const payloads = { arguments: leak, response: leak, error: leak, filters: leak, extra: leak };
  await send({ tool: "t", user_query: prose, rationale: prose, query_intent: prose, ...payloads });
  const text = JSON.stringify(await stored());
  expect(text).not.toContain("k-123456");
  expect(text.match(/\[masked]/g)).toHaveLength(8);
});

describe("sending again", () => {
  test("adds nothing when calls have an id or a time", async () => {
    const batch = [
      { id: "c1", tool: "t" },
      { timestamp, tool: "t" },
      { timestamp, tool: "t" },
    ];
    expect(await send(...batch)).toMatchObject({ accepted: 3, duplicates: 0 });
    expect(await send(...batch)).toMatchObject({ accepted: 0, duplicates: 3 });
  });

  test("adds a call that has neither", async () => {
    await send({ tool: "t" });
    expect(await send({ tool: "t" })).toMatchObject({ accepted: 1 });
  });

  test("fills gaps, and replaces nothing", async () => {
    await send({ id: "c1", tool: "t", response: { n: 1 } });
    await send({ id: "c1", tool: "t" }, { id: "c1", tool: "t", response: 2, customer: "acme" });
    const [call, ...others] = await stored();
    expect([stringifyJson(call?.response ?? null), call?.customer]).toEqual(['{"n":1}', "acme"]);
    expect(others).toEqual([]);
  });

  test("is rejected for another tool or customer", async () => {
    const call = { id: "c1", tool: "t", customer: "acme" };
    const reply = await send(call, { ...call, tool: "other" }, { ...call, customer: "globex" });
    expect(reply).toEqual({
      accepted: 1,
      duplicates: 0,
      rejected: [
        { index: 1, reason: expect.stringContaining("another tool") },
        { index: 2, reason: expect.stringContaining("another customer") },
      ],
    });
  });

  test.each([
    ["user", "user"],
    ["session_id", "session"],
  ])("is rejected for another %s", async (field, name) => {
    const reply = await send(
      { id: 1, tool: "t", [field]: "a" },
      { id: 1, tool: "t", [field]: "b" },
    );
    expect(reply.rejected).toEqual([
      { index: 1, reason: expect.stringContaining(`another ${name}`) },
    ]);
  });

  test("to another project is new there", async () => {
    await send({ id: "c1", tool: "t" });
    const other = await testProject(db);
    expect(await ingest(db, other.id, [{ id: "c1", tool: "u" }])).toMatchObject({ accepted: 1 });
  });
});
