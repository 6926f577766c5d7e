import { and, eq, sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { conversations } from "@/db/schema/conversations";
import { selectCalls } from "@/lib/calls/select-calls";
import { eraseSubject } from "@/lib/erasure/erase-subject";
import { applyRetention } from "@/lib/erasure/retention";
import { undoImport } from "@/lib/erasure/undo-import";
import { testDatabase, testProject } from "@/test/database";
import {
  blankDescription,
  conversation,
  ingestAndExamine,
  missedSearch,
} from "@/test/pattern-traffic";
import { jsonLines } from "@/test/reading";
import { tablesHolding as searchTables } from "@/test/search-database";
import { aSpan, otlpRequest } from "@/test/spans";
import { grade, ingest } from "@/test/traffic";
import { importFile } from "./import-file";
import { listImports } from "./import-history";
import { ingestOtlp } from "./ingest-otlp";
import { changeIntake } from "./intake";

const { db } = await testDatabase();

const tablesHolding = (text: string) => searchTables(db, text);

const sendSpans = (id: string, spans: object[]) =>
  ingestOtlp(db, id, Buffer.from(JSON.stringify(otlpRequest(spans))), false, 0);
const verdictsIn = async (id: string) =>
  (await db.select().from(conversations).where(eq(conversations.projectId, id))).map(
    ({ verdict }) => verdict,
  );

describe("before the write", () => {
  async function sendUnder(privacy: object, { ask, value }) {
    const { id } = await testProject(db);
    await changeIntake(db, id, privacy);
    const call = {
      tool: "find_user",
      arguments: { query: value, question: ask },
      response: { results: [{ name: value }] },
      rationale: ask,
      input: [{ role: "user", content: ask }],
    };
    await ingestAndExamine(db, id, conversation(1, ask, [call]));
    await sendSpans(id, [
      aSpan(1, null, "chat", { "input.value": ask }),
      aSpan(2, 1, "tools/call find_user", { "gen_ai.tool.call.result": value }),
    ]);
    return (await selectCalls(db, id, sql`true`)).find((each) => each.id === "c1-0");
  }

  it("personal data is masked, one value always in one way", async () => {
    const call = await sendUnder(
      { maskPersonal: true },
      { ask: "Find kim@quux.example", value: "kim@quux.example" },
    );
    expect(await tablesHolding("quux")).toEqual([]);
    expect(call.ask).toBe(`Find ${call.arguments.query}`);
  });

  it("the ask is dropped", async () => {
    const call = await sendUnder({ dropAsk: true }, { ask: "Find my xylophone", value: "kept" });
    expect(await tablesHolding("xylophone")).toEqual([]);
    expect(call.arguments).toEqual({ query: "kept" });
    expect(call.outcomeId).toMatch(/^[0-9a-f]{16}$/);
  });

  it("only the shape is kept", async () => {
    const call = await sendUnder({ shapeOnly: true }, { ask: "Find a user", value: "zeppelin" });
    expect(await tablesHolding("zeppelin")).toEqual([]);
    expect(call).toMatchObject({
      shape: { rowCount: 1 },
      filters: [{ field: "query", operator: "eq" }, {}],
    });
  });

  it.each([
    [{ status: "cancelled", error: { message: "Stopped by Dana" } }, "cancelled"],
    [{ status: "error", error: { message: "The client cancelled the call: no" } }, "cancelled"],
    [{ error: { code: -32042, message: "Sign in" } }, "cancelled"],
    [{ response: { resultType: "input_required" } }, "cancelled"],
    [{ status: 499 }, 499],
  ])("a cancellation outlasts shape-only: %j", async (ending, status) => {
    const { id } = await testProject(db);
    await changeIntake(db, id, { shapeOnly: true });
    await ingest(db, id, [{ tool: "t", ...ending }]);
    const [call] = await selectCalls(db, id, sql`true`);
    expect([call.status, call.error, call.shape?.errorType ?? null]).toEqual([status, null, null]);
  });
});

describe("erasure", () => {
  it("reaches what imports keep of a call", async () => {
    const { id } = await testProject(db);
    const call = { id: "numbat-1", tool: "t", user: "leaver", status: "numbat" };
    for (const name of ["first", "second"])
      await importFile(db, id, { name, bytes: [Buffer.from(jsonLines([call]))] });
    expect(await tablesHolding("numbat")).toEqual(
      expect.arrayContaining(["imports", "record_keys", "shared_calls"]),
    );
    await eraseSubject(db, id, { user: "leaver" });
    expect(await tablesHolding("numbat")).toEqual([]);
  });

  it("regrades a conversation whose witness is gone", async () => {
    const { id } = await testProject(db);
    const [search, witness] = missedSearch(1);
    await ingestAndExamine(db, id, [search, { ...witness, user: "leaver" }]);
    expect(await verdictsIn(id)).toContain("fail");
    await eraseSubject(db, id, { user: "leaver" });
    await grade(db, id);
    expect(await verdictsIn(id)).toEqual(["undecided"]);
  });

  it("by retention goes by arrival, and takes only what is past it", async () => {
    const { id } = await testProject(db);
    const long = "2020-01-01T00:00:00Z";
    await ingestAndExamine(
      db,
      id,
      [1, 2]
        .flatMap((number) => blankDescription(number))
        .map((call) => ({ ...call, timestamp: long })),
    );
    await db
      .update(conversations)
      .set({ lastReceivedAt: new Date(long) })
      .where(and(eq(conversations.projectId, id), eq(conversations.outcomeId, "goal-1")));

    await changeIntake(db, id, { retentionDays: null });
    expect(await applyRetention(db, id)).toBe(0);
    await changeIntake(db, id, { retentionDays: 730 });
    expect(await applyRetention(db, id)).toBe(1);
    expect(await verdictsIn(id)).toHaveLength(1);
  });

  it("by undoing an import leaves a shared conversation as it was before", async () => {
    const { id } = await testProject(db);
    const [first, second] = conversation(1, "Find orders", [{ tool: "search" }, { tool: "fetch" }]);
    await ingestAndExamine(db, id, [first]);
    const stateOf = () =>
      db
        .select({
          id: conversations.id,
          revision: conversations.revisionId,
          calls: conversations.callCount,
        })
        .from(conversations)
        .where(eq(conversations.projectId, id));
    const before = await stateOf();

    await importFile(db, id, { name: "more", bytes: [Buffer.from(jsonLines([first, second]))] });
    await grade(db, id);
    const [imported] = await listImports(db, id, 1);
    expect(await undoImport(db, id, imported.id)).toBe(1);
    await grade(db, id);
    expect(await stateOf()).toEqual(before);
  });
});
