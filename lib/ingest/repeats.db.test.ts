import { eq } from "drizzle-orm";
import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { conversations } from "@/db/schema/conversations";
import { eraseSubject } from "@/lib/erasure/erase-subject";
import { describeDoubts } from "@/lib/model/doubts";
import type { ReadChoice } from "@/lib/model/intake";
import { exportProject } from "@/lib/transfer/export-project";
import { importAnyFile } from "@/lib/transfer/import-traces";
import { testDatabase, testProject } from "@/test/database";
import { mapping } from "@/test/read-choices";
import { jsonLines } from "@/test/reading";
import { storedCalls } from "@/test/stored-calls";
import { grade, ingest } from "@/test/traffic";
import { changeIntake } from "./intake";

const { db } = await testDatabase();
let projectId: string;
async function startAfresh(timeZone = "UTC") {
  projectId = (await testProject(db, timeZone)).id;
}
beforeEach(() => startAfresh());

const importText = (text: string, choices: ReadChoice[] = []) =>
  importAnyFile(db, projectId, { name: "file", bytes: [Buffer.from(text)], choices });
const send = (records: object[]) => ingest(db, projectId, records);
const stored = () => storedCalls(db, projectId);
const at = (seconds: number) => new Date(Date.UTC(2026, 10, 3, 9) + seconds * 1000).toISOString();
const aCall = (n: number) => ({
  id: 1,
  timestamp: at(n * 5),
  tool: "get",
  arguments: { n },
  response: `answer ${n}`,
});
const range = (length: number) => Array.from({ length }, (_, n) => n);

describe.each([
  ["a request", send],
  ["a file", (records: object[]) => importText(jsonLines(records))],
])("an id that is reused in %s", (_, bring) => {
  test.each([
    ["time", { timestamp: at(1) }],
    ["arguments", { arguments: { n: 9 } }],
    ["time and tool", { timestamp: at(1), tool: "put", customer: "globex" }],
    ["arguments and no time", { timestamp: null, arguments: {} }],
  ])("with other %s is another call", async (_, change) => {
    const first = { ...aCall(0), customer: "acme" };
    await bring([first]);
    expect(await bring([{ ...first, ...change }])).toMatchObject({ accepted: 1 });
    expect(await bring([{ ...first, ...change }, first])).toMatchObject({
      accepted: 0,
      duplicates: 2,
    });
    expect((await stored()).map(({ id }) => id).sort()).toEqual([
      "1",
      expect.stringMatching(/^1~/),
    ]);
  });

  test("with another ask is another call, when there is no time", async () => {
    const asking = (ask: string) => ({ id: 1, tool: "get", user_query: ask });
    expect(await bring(["a", "b", "c", "b"].map(asking))).toMatchObject({
      accepted: 3,
      duplicates: 1,
    });
  });

  test("gives the same calls in any order and any split", async () => {
    const records = [...range(6).map(aCall), { ...aCall(0), timestamp: at(99) }];
    const parts = fc.tuple(
      fc.shuffledSubarray(records, { minLength: 7 }),
      fc.integer({ min: 1, max: 6 }),
    );
    const property = fc.asyncProperty(parts, parts, async (...rounds) => {
      await startAfresh();
      for (const [order, cut] of rounds) {
        await bring(order.slice(0, cut));
        await bring(order.slice(cut));
        expect((await stored()).map(({ response }) => response)).toEqual(
          records.map(({ response }) => response),
        );
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 8 });
  });

  describe.each([
    ["at the same time", (n: number) => ({ timestamp: at(n * 5) })],
    ["with no time", () => ({})],
    ["with its own time", (n: number) => ({ timestamp: at(n * 5 + 1) })],
    [
      "that restates the arguments",
      (n: number) => ({ timestamp: at(n * 5 + 1), arguments: { n } }),
    ],
  ])("and has an answer %s", (_, more) => {
    const halves = range(4).flatMap((n) => [
      { ...aCall(n), response: null },
      { id: 1, tool: "get", response: `answer ${n % 2}`, ...more(n) },
    ]);
    const whole = range(4).map((n) => [{ n }, `answer ${n % 2}`]);
    const pairs = async () => (await stored()).map((call) => [call.arguments, call.response]);

    test("gives whole calls, and nothing more when it comes again", async () => {
      expect(await bring(halves)).toMatchObject({ accepted: 4, duplicates: 4 });
      expect(await bring(halves)).toMatchObject({ accepted: 0, duplicates: 8 });
      for (const half of halves) expect(await bring([half])).toMatchObject({ accepted: 0 });
      expect(await pairs()).toEqual(whole);
    });

    test("gives whole calls when each pair comes apart from the others", async () => {
      for (const n of range(4)) await bring(halves.slice(2 * n, 2 * n + 2));
      expect(await pairs()).toEqual(whole);
    });
  });

  test("is the same call after personal data has come to be masked", async () => {
    const call = { ...aCall(0), arguments: { email: "kim@example.com" } };
    await bring([call]);
    await changeIntake(db, projectId, { maskPersonal: true });
    expect(await bring([call])).toMatchObject({ accepted: 0, duplicates: 1 });
  });

  test("adds nothing after the first of its calls was erased", async () => {
    await bring([{ ...aCall(0), user: "leaver" }, aCall(1)]);
    await eraseSubject(db, projectId, { user: "leaver" });
    expect(await bring([aCall(1)])).toMatchObject({ accepted: 0, duplicates: 1 });
  });
});

describe("rows of one id, which no time or arguments tell apart,", () => {
  const endings = async () =>
    (await stored()).map(({ tool, status }) => `${tool} ${status}`).sort();

  test("are other calls when their tool or their ending differs", async () => {
    const october = "ID,tool,status\n1,search,ok\n2,search,ok\n";
    const november = "ID,tool,status\n1,search,error\n2,fetch,error\n";
    await importText(october);
    expect(await importText(november)).toMatchObject({ accepted: 2, rejected: 0 });
    for (const sheet of [october, november, november.replaceAll(",", ";")])
      expect(await importText(sheet)).toMatchObject({ accepted: 0, duplicates: 2 });
    expect(await endings()).toEqual(["fetch error", "search error", "search ok", "search ok"]);
  });

  test("do not lend their errors to the call that was served", async () => {
    const rows = [{ response: "Shipped" }, { error: "timed out" }, { response: "Packed" }];
    const log = rows.map((ending) => ({ id: 1, tool: "get", arguments: { n: 1 }, ...ending }));
    expect(await importText(jsonLines([...log, ...log]))).toMatchObject({ accepted: 3 });
    expect(await send(log)).toMatchObject({ accepted: 0, duplicates: 3 });
    expect((await stored()).map(({ response, error }) => [response, error])).toEqual([
      ["Shipped", null],
      [null, "timed out"],
      ["Packed", null],
    ]);
  });

  test("are other calls when several tools are called in one second", async () => {
    const log = ["a", "b", "c", "d"].map((tool) => ({ ...aCall(0), tool, arguments: {} }));
    expect(await importText(jsonLines(log))).toMatchObject({ accepted: 4, rejected: 0 });
    expect(await importText(jsonLines(log.toReversed()))).toMatchObject({ accepted: 0 });
  });
});

test.each([
  { content: [{ type: "text", text: "No" }], is_error: true },
  JSON.stringify({ content: [{ type: "text", text: "No" }], isError: true }),
  { jsonrpc: "2.0", id: 1, error: { code: -32603, message: "No" } },
])("the error in %j outlasts the keeping of shapes alone", async (response) => {
  await changeIntake(db, projectId, { shapeOnly: true });
  await send([{ tool: "get", response }]);
  expect(await stored()).toMatchObject([
    { response: null, shape: { rowCount: null, errorType: expect.any(String) } },
  ]);
});

test("an answer that is sent by itself finds its request among many of that id", async () => {
  await send(range(40).map((n) => ({ ...aCall(n), response: null })));
  for (const n of [3, 20, 39])
    await send([{ id: 1, tool: "get", timestamp: at(n * 5 + 1), response: n }]);
  const answered = (await stored()).filter(({ response }) => response !== null);
  expect(answered.map((call) => [call.arguments, call.response])).toEqual(
    [3, 20, 39].map((n) => [{ n }, n]),
  );
});

test("requests that reuse an id at once lose and double nothing", async () => {
  const replies = await Promise.all(range(8).map((n) => send([aCall(n % 4)])));
  expect(replies.filter(({ accepted }) => accepted === 1)).toHaveLength(4);
  expect(await stored()).toHaveLength(4);
});

test("a log of one id outlasts batches, and an export to another project", async () => {
  const log = jsonLines(range(1_100).map((n) => ({ ...aCall(n), id: "x".repeat(500) })));
  expect(await importText(log)).toMatchObject({ accepted: 1_100 });
  let exported = "";
  for await (const line of exportProject(db, projectId)) exported += line;
  await startAfresh();
  expect(await importText(exported)).toMatchObject({ accepted: 1_100, rejected: 0 });
  expect(await importText(log)).toMatchObject({ accepted: 0, duplicates: 1_100, updated: 0 });
});

describe("a sheet that is imported again", () => {
  const SHEET = `Ref,Tool,Org,When,Question asked,Outcome,Response
7,search,Acme,2026-11-03 02:00,Find orders,good,orders
8,search,Bolt,2026-11-04 02:00,Find sales,bad,none
9,search,Bolt,2026-11-04 02:00,Find sales,bad,none
`;
  const FULLER = mapping({ customer: "Org", timestamp: "When", user_query: "Question asked" });
  const zone = (value: string): ReadChoice => ({ setting: "fileTimeZone", name: "", value });

  test.each([
    ["", [], false],
    [" that names the id", mapping({ id: "Ref" }), false],
    [" where only shapes are kept", [], true],
  ])("with a fuller mapping%s has its gaps filled", async (_, more, shapeOnly) => {
    await changeIntake(db, projectId, { shapeOnly });
    await importText(SHEET);
    await grade(db, projectId);
    expect(await importText(SHEET, [...FULLER, ...more])).toMatchObject({
      accepted: 0,
      duplicates: 3,
      updated: 3,
    });
    expect(await importText(SHEET)).toMatchObject({ accepted: 0, updated: 0 });
    await grade(db, projectId);
    expect(
      await db
        .select()
        .from(conversations)
        .where(eq(conversations.projectId, projectId))
        .orderBy(conversations.startedAt),
    ).toMatchObject([
      {
        customer: "Acme",
        callCount: 1,
        startedAt: new Date("2026-11-03T02:00Z"),
        revisionId: expect.any(String),
      },
      {
        customer: "Bolt",
        callCount: 2,
        startedAt: new Date("2026-11-04T02:00Z"),
        revisionId: expect.any(String),
      },
    ]);
  });

  test("with a poorer or another mapping keeps what it had, and says so", async () => {
    await importText(SHEET, FULLER);
    const before = await stored();
    const again = await importText(SHEET, mapping({ customer: "Outcome", timestamp: null }));
    expect(again).toMatchObject({ accepted: 0, updated: 0, doubts: { contradicting: 3 } });
    expect(await stored()).toEqual(before);
  });

  test("with a zone and the meaning of its statuses is corrected", async () => {
    const first = await importText(SHEET, [
      ...FULLER,
      ...mapping({ id: "Ref", status: "Outcome" }),
    ]);
    expect(describeDoubts(first.doubts, "command")).toEqual([
      expect.stringMatching(/^3 calls have no status.*"good", "bad".*--status good=ok/),
      expect.stringMatching(/^3 calls have a time without a zone.*UTC.*--time-zone/),
    ]);
    const bad: ReadChoice = { setting: "statusWords", name: "bad", value: "error" };
    expect(await importText(SHEET, [zone("America/New_York"), bad])).toMatchObject({
      accepted: 0,
      updated: 3,
    });
    expect(await stored()).toMatchObject([
      { id: "7", status: null, timestamp: new Date("2026-11-03T07:00Z") },
      { id: "8", status: "error" },
      { id: "9", status: "error" },
    ]);
  });

  test("parts the rows that shared an id, once their times are mapped", async () => {
    const sheet = SHEET.replace("Ref", "ID")
      .replace(/\n\d/g, "\n1")
      .replace(/04(?=.*\n$)/, "05");
    const first = await importText(sheet);
    expect(describeDoubts(first.doubts, "command")).toEqual([
      expect.stringMatching(/^3 calls have no time.*--map timestamp=When/),
    ]);
    await importText(sheet, FULLER);
    expect((await stored()).map(({ customer }) => customer)).toEqual(["Acme", "Bolt", "Bolt"]);
  });

  test("leaves a request's times in UTC, and its own customer alone", async () => {
    await importText(SHEET, [zone("Asia/Tokyo"), ...mapping({ customer: "client" })]);
    await send([
      { id: "sent", tool: "t", timestamp: "2026-01-01 09:00", customer: "acme", client: "cursor" },
    ]);
    expect((await stored())[0]).toMatchObject({
      customer: "acme",
      timestamp: new Date("2026-01-01T09:00Z"),
    });
  });
});

test("a request's unknown status is named in the reply", async () => {
  expect(await send([{ tool: "t", status: "Partial" }])).toEqual({
    accepted: 1,
    duplicates: 0,
    rejected: [],
    warnings: [expect.stringContaining('"partial"')],
  });
});
