import { randomUUID } from "node:crypto";
import path from "node:path";
import { and, eq, sql } from "drizzle-orm";
import { beforeEach, describe, expect, test } from "vitest";
import { conversations } from "@/db/schema/conversations";
import { grades } from "@/db/schema/grades";
import { labels } from "@/db/schema/labels";
import { outputShapes } from "@/db/schema/signals";
import { spans } from "@/db/schema/sources";
import { labelRevision } from "@/lib/calibration/picked-labels";
import { createHasher } from "@/lib/calls/hashed-call";
import { finishErasures } from "@/lib/erasure/erase-calls";
import { addWrittenCase } from "@/lib/evals/add-case";
import { listCases } from "@/lib/evals/list-cases";
import { finishRun, startRun } from "@/lib/evals/register";
import { followUp } from "@/lib/fixes/follow-up";
import { importFile } from "@/lib/ingest/import-file";
import { changeIntake } from "@/lib/ingest/intake";
import { scrubAsReleased } from "@/lib/ingest/scrub";
import { storeNewCalls } from "@/lib/ingest/store-calls";
import { DEFAULT_INTAKE } from "@/lib/model/intake";
import { judgeDue } from "@/lib/pipeline/judge-due";
import { splitConversation } from "@/lib/pipeline/stitch-by-hand";
import { fromRecord } from "@/lib/readers/native/from-record";
import { previewFields } from "@/lib/screens/settings/mask-preview";
import type { Json } from "@/lib/util/json";
import { testDatabase, testProject } from "@/test/database";
import { aReply, startJudgeServer } from "@/test/judge-provider";
import { conversation, minute, range } from "@/test/pattern-traffic";
import { jsonLines } from "@/test/reading";
import { filesHolding, tablesHolding } from "@/test/search-database";
import { createMint, leaked, SECRET_FORMS, textBlock, WRAPPINGS } from "@/test/secret-forms";
import { storedCalls } from "@/test/stored-calls";
import { grade, ingest } from "@/test/traffic";
import { loadRemask, projectsToRemask, queueRemask } from "./queue";
import { remask } from "./remask";

const { db, address } = await testDatabase();
let id: string;
let mint: ReturnType<typeof createMint>;
beforeEach(async ({ task }) => {
  ({ id } = await testProject(db));
  mint = createMint(task.name);
});

/** Every row of every table. */
async function everything(): Promise<string> {
  const tables = await db.execute(sql`select tablename from pg_tables where schemaname = 'public'`);
  let text = "";
  for (const { tablename } of tables) {
    const rows = await db.execute(
      sql`select whole::text from ${sql.identifier(tablename)} as whole`,
    );
    text += rows.map(({ whole }) => whole).join("\n");
  }
  return text;
}

/** Search terms are in lower case. */
async function stillStored(): Promise<string[]> {
  const made = mint.made.map((value) => value.toLowerCase());
  return leaked({ ...mint, made }, (await everything()).toLowerCase());
}

async function storeAsReleased(records: readonly object[], privacy = {}) {
  const hashCall = createHasher(randomUUID());
  const settings = { ...DEFAULT_INTAKE, ...privacy };
  const calls = records.map((each) =>
    hashCall(scrubAsReleased(fromRecord(each as Json), settings)),
  );
  await storeNewCalls(db, id, calls, 0);
}

async function settle() {
  await grade(db, id);
  await followUp(db, id);
}

async function remaskAll() {
  await queueRemask(db, id, { rewrites: true });
  await remask(db, id);
  await settle();
}

const importRecords = (records: object[]) =>
  importFile(db, id, { name: "log", bytes: [Buffer.from(jsonLines(records))] });

const standings = () =>
  db
    .select({
      id: conversations.id,
      revision: conversations.revisionId,
      grade: conversations.gradeId,
    })
    .from(conversations)
    .where(eq(conversations.projectId, id))
    .orderBy(conversations.id);

const everyForm = () =>
  Object.values(SECRET_FORMS).flatMap((form, at) =>
    Object.values(WRAPPINGS).map((wrap) => ({
      tool: "read",
      timestamp: minute(at).toISOString(),
      user_query: "Show the settings",
      response: wrap(form(mint)),
    })),
  );

describe("on the way in", () => {
  test("no form of secret is stored", async () => {
    const records = everyForm();
    expect(await ingest(db, id, records)).toMatchObject({ accepted: records.length });
    await settle();
    expect(await stillStored()).toEqual([]);
  });

  test("a secret in a name is masked, and two such names stay two", async () => {
    const key = () => `ghp_${mint.any(36)}`;
    const records = range(0, 2).map(() => ({
      tool: "t",
      ...Object.fromEntries(
        ["id", "session_id", "outcome_id", "error_type", "user"].map((name) => [name, key()]),
      ),
      metadata: { [key()]: 1 },
    }));
    await ingest(db, id, records);
    await settle();
    expect(await stillStored()).toEqual([]);
    expect(await standings()).toHaveLength(2);
    expect(await ingest(db, id, records)).toMatchObject({ accepted: 0, duplicates: 2 });
  });

  test("a named field is previewed without a change, and then never stored", async () => {
    const pay = (salary: string) => ({
      tool: "pay",
      response: textBlock(JSON.stringify({ salary })),
    });
    await ingest(db, id, [pay("a lot"), { tool: "other" }]);
    expect(await previewFields(db, id, ["salary", "bonus"])).toEqual({
      recentCalls: 2,
      fields: [
        { field: "salary", calls: 1, tools: ["pay"], examples: ["a lot"] },
        { field: "bonus", calls: 0, tools: [], examples: [] },
      ],
    });
    await changeIntake(db, id, { neverStored: ["salary"] });
    await importRecords([pay(mint.word(12))]);
    expect(await stillStored()).toEqual([]);
    expect(await everything()).toContain("a lot");
  });
});

describe("masking what is stored", () => {
  test("takes out every form that the last release let in, in batches that can stop", async () => {
    const records = everyForm();
    await storeAsReleased(records);
    await settle();
    expect((await stillStored()).length).toBeGreaterThan(100);

    await queueRemask(db, id, { rewrites: true });
    while ((await projectsToRemask(db)).includes(id)) {
      let batches = 0;
      await remask(db, id, () => batches++ > 0);
    }
    await settle();
    expect(await stillStored()).toEqual([]);
    expect(await importRecords(records)).toMatchObject({ accepted: 0, updated: 0 });

    await remaskAll();
    expect(await loadRemask(db, id)).toMatchObject({ changedCalls: 0 });
  });

  test("reaches what quotes a call, and keeps its grade and label", async () => {
    const [password, key] = [mint.word(14), `gsk_${mint.any(52)}`];
    const judge = await startJudgeServer();
    judge.respond = (request) => {
      const shown = JSON.stringify(request).includes(password) ? password : "an error";
      return aReply("tool_fault", { reason: `It showed ${shown} and no rows.` });
    };
    const error = `The login with ${key} was refused`;
    const records = [
      ...conversation(1, `Sign in with password = ${password}`, [
        { tool: "plot", response: "A plot" },
      ]),
      ...conversation(2, "List the orders", [{ tool: "list_orders", status: 500, error }]),
    ].map((record) => ({ ...record, outcome_id: `${record.outcome_id} ${key}` }));
    await storeAsReleased(records);
    await grade(db, id);
    await judgeDue(db, id, judge.config(), { settleSeconds: 0 });
    judge.close();
    await settle();
    const before = await standings();
    const note = `Saw ${password.slice(0, 13)}…`;
    const [{ revisionId }] = await db
      .select()
      .from(conversations)
      .where(and(eq(conversations.projectId, id), eq(conversations.askCallId, "c1-0")));
    await labelRevision(db, id, "dana", revisionId, { result: "tool_fault", note, flags: [] });
    await db
      .insert(outputShapes)
      .values({ projectId: id, id: randomUUID(), fields: [`string ${key}`] });
    const record = { tool: "t", response: key };
    await db
      .insert(spans)
      .values({ projectId: id, traceId: "a", spanId: "b", version: "0", record });
    const reasons = async () =>
      (await db.select().from(grades).where(eq(grades.projectId, id))).map(({ reason }) => reason);
    expect(await reasons()).toContain(`It showed ${password} and no rows.`);

    await remaskAll();
    expect(await stillStored()).toEqual([]);
    expect(await reasons()).toContain("It showed [masked] and no rows.");
    expect(await db.select().from(labels)).toMatchObject([{ note: "Saw [masked]…" }]);
    expect(await standings()).toEqual(before);

    expect(await ingest(db, id, records)).toMatchObject({ accepted: 0, duplicates: 2 });
    await settle();
    expect(await standings()).toEqual(before);
  });

  test("reaches a note that was written before its conversation was split", async () => {
    const password = "hunter-of-quokkas";
    const responses = [{ rows: 1 }, { rows: 2 }, { note: `DB_PASS=${password}` }];
    await storeAsReleased(
      responses.map((response, at) => ({
        id: `c${at}`,
        tool: "read",
        outcome_id: "goal",
        timestamp: minute(at).toISOString(),
        user_query: "Show the settings",
        response,
      })),
    );
    await settle();
    const [whole] = await standings();
    await labelRevision(db, id, "dana", whole.revision, {
      result: "resolved",
      note: `Saw ${password}`,
      flags: [],
    });
    await splitConversation(db, id, { id: whole.id, callId: "c2", author: "dana" });
    expect(await everything()).toContain(`DB_PASS=${password}`);
    await remaskAll();
    expect(await everything()).not.toContain(password);
  });

  test("takes a named field out of the known answer that was made of it, and out of its results", async () => {
    const salary = mint.word(12);
    await ingest(
      db,
      id,
      conversation(1, "What is the pay?", [{ tool: "pay", response: { salary } }]),
    );
    const expectation = { contains: [salary] };
    const written = { kind: "known_answer" as const, ask: "What is the pay?", expectation };
    const caseId = await addWrittenCase(db, id, written, "dana", "c1-0");
    const run = await startRun(db, id, {
      label: null,
      prediction: null,
      mode: "replay",
      model: null,
      repeats: 1,
      required: 1,
      server: { name: "staff", version: "1", tools: [] },
      cases: [caseId],
    });
    const failure = { status: "failed" as const, passes: 0, tries: 1, attempts: [] };
    await finishRun(db, id, run.id, [{ ...failure, case: caseId, reason: `It lacks ${salary}.` }]);
    expect(await tablesHolding(db, salary)).toEqual([
      "call_payloads",
      "eval_cases",
      "eval_results",
    ]);

    await changeIntake(db, id, { neverStored: ["salary"] });
    await remaskAll();
    expect(await stillStored()).toEqual([]);
  });

  test("takes numbers out of a known answer's arguments, and sets aside one that expects a mask", async () => {
    const call = { tool: "pay", arguments: { salary: 777123, ssn: 541236789, year: 2026 } };
    await ingest(db, id, conversation(1, "Pay?", [{ ...call, response: { salary: "777123" } }]));
    const written = { kind: "known_answer" as const, ask: "Pay?", calls: [call] };
    await addWrittenCase(
      db,
      id,
      { ...written, expectation: { contains: ["777123"] } },
      "dana",
      "c1-0",
    );
    await changeIntake(db, id, { neverStored: ["salary"], maskPersonal: true });
    await remaskAll();
    expect(await listCases(db, id)).toMatchObject([
      {
        calls: [
          { arguments: { salary: "[masked]", ssn: expect.stringMatching(/^\[ssn-/), year: 2026 } },
        ],
        obstacles: { replay: expect.stringContaining("masked") },
      },
    ]);
  });

  test("leaves nothing in the embedded database's files, even if they are rewritten before settling", async () => {
    const password = mint.word(14);
    await storeAsReleased(conversation(1, `Sign in with DB_PASS=${password}`, [{ tool: "look" }]));
    await settle();
    await db.execute(sql`checkpoint`);
    const inFiles = async () =>
      "socketFolder" in address ? filesHolding(path.dirname(address.socketFolder), password) : null;
    expect(await inFiles()).not.toEqual([]);

    await queueRemask(db, id, { rewrites: true });
    await remask(db, id);
    await finishErasures(db);
    expect(await stillStored()).toEqual([]);
    expect((await inFiles()) ?? []).toEqual([]);
  });

  test("a thread whose name is masked stays whole while the pass goes through it", async () => {
    const outcome = `gsk_${mint.any(52)}`;
    const calls = range(0, 250).map(() => ({ tool: "t", outcome_id: outcome }));
    await storeAsReleased(conversation(1, "Go on", calls));
    await settle();
    const before = await standings();
    await queueRemask(db, id, { rewrites: true });
    let batches = 0;
    await remask(db, id, () => batches++ > 1);
    await settle();
    expect(await standings()).toEqual(before);
    expect(await stillStored()).toEqual([]);
  });
});

describe("a record that comes again under other masks", () => {
  const content = (n: number) => ({
    tool: "pay",
    arguments: {
      env: `DB_PASS=open${n}sesame`,
      to: "josé.garcía@corp.example",
      salary: 85_000 + n,
    },
    response: "Paid",
  });
  const timed = (n: number) => ({ ...content(n), timestamp: minute(n).toISOString() });
  const KINDS = {
    "with its own id": (n: number) => ({ ...timed(n), id: `call-${n}` }),
    "with a time alone": timed,
    "with neither": content,
  };

  describe.each(Object.entries(KINDS))("%s", (kind, recordOf) => {
    const records = range(0, 3).map(recordOf);
    async function expectNoneAdded() {
      if (kind !== "with neither")
        expect(await ingest(db, id, records)).toMatchObject({ accepted: 0, duplicates: 3 });
      expect(await importRecords(records)).toMatchObject({ accepted: 0, duplicates: 3 });
      expect(await storedCalls(db, id)).toHaveLength(3);
    }

    test.each([false, true])("adds nothing after an upgrade (pass done: %s)", async (isDone) => {
      await changeIntake(db, id, { maskPersonal: true });
      await storeAsReleased(records, { maskPersonal: true });
      await queueRemask(db, id, { rewrites: true });
      if (isDone) await remask(db, id);
      await expectNoneAdded();
      expect(JSON.stringify(await storedCalls(db, id))).not.toMatch(/sesame|garc/);
    });

    test.each([false, true])("adds nothing after a new field (rewritten: %s)", async (rewrites) => {
      await importRecords(records);
      for (const neverStored of [["to"], ["to", "salary"]]) {
        await changeIntake(db, id, { neverStored });
        await queueRemask(db, id, { rewrites });
        await remask(db, id);
        await expectNoneAdded();
      }
      expect(JSON.stringify(await storedCalls(db, id)).includes("85001")).toBe(!rewrites);
    });
  });

  test("with a reused id adds nothing, whether a mask was switched on or off", async () => {
    const records = range(0, 3).map((n) => ({ ...timed(n), id: 1 }));
    await ingest(db, id, records);
    await changeIntake(db, id, { maskPersonal: true, neverStored: ["salary"] });
    expect(await ingest(db, id, records)).toMatchObject({ accepted: 0 });
    await remaskAll();
    await changeIntake(db, id, { maskPersonal: false, neverStored: [] });
    expect(await ingest(db, id, records)).toMatchObject({ accepted: 0 });
    expect(await ingest(db, id, [{ ...timed(0), id: 1, arguments: { q: 1 } }])).toMatchObject({
      accepted: 1,
    });
  });
});
