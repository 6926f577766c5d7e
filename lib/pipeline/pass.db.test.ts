import { eq, sql } from "drizzle-orm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { conversations, revisions } from "@/db/schema/conversations";
import { grades } from "@/db/schema/grades";
import { dueThreads } from "@/db/schema/queues";
import { readConversation } from "@/lib/api/conversations";
import { ingestBody } from "@/lib/ingest/ingest-body";
import { listReportedConversations } from "@/lib/report/reported-conversations";
import { findConversation } from "@/lib/screens/conversation/conversation-detail";
import { chunks } from "@/lib/util/collections";
import { secondsAfterNoon } from "@/test/calls";
import { testDatabase, testProject } from "@/test/database";
import { grade, ingest, ingestAndGrade } from "@/test/traffic";

const { db } = await testDatabase();

const MINUTE = 60;
const HOUR = 3600;

function lookUp(id, seconds, name, fields = {}) {
  return {
    id,
    timestamp: secondsAfterNoon(seconds).toISOString(),
    tool: "search_assets",
    customer: "acme",
    user: "u1",
    user_query: `Does the ${name} table exist?`,
    arguments: { query: name },
    response: { results: [{ name, type: "table" }] },
    status: 200,
    ...fields,
  };
}

const TIMED_OUT = { response: null, status: 504, error: "upstream timed out" };

const rowsOf = (project) =>
  db
    .select()
    .from(conversations)
    .where(eq(conversations.projectId, project.id))
    .orderBy(conversations.startedAt);

async function outcomeOf(project) {
  const listed = await listReportedConversations(db, project);
  return listed.map(({ call_ids, verdict, result }) => ({ call_ids, verdict, result }));
}

async function callIdsOf(project) {
  return (await outcomeOf(project)).map(({ call_ids }) => call_ids);
}

describe("tagged conversations", () => {
  test("an outcome_id is scoped by customer and user, and ends after 24 idle hours", async () => {
    const project = await testProject(db);
    const tag = { outcome_id: "conv-1" };
    await ingestAndGrade(db, project.id, [
      lookUp("first", 0, "orders", tag),
      lookUp("other-user", 1, "orders", { ...tag, user: "u2" }),
      lookUp("other-customer", 2, "orders", { ...tag, customer: "globex" }),
      lookUp("next-day", 24 * HOUR, "orders", tag),
      lookUp("much-later", 48 * HOUR + 1, "orders", tag),
    ]);
    expect(await callIdsOf(project)).toEqual([
      ["first", "next-day"],
      ["other-user"],
      ["other-customer"],
      ["much-later"],
    ]);
  });

  test("a late call reopens and regrades, and the old revision and grade stay", async () => {
    const project = await testProject(db);
    const tag = { outcome_id: "find-orders" };
    await ingestAndGrade(db, project.id, [lookUp("c1", 0, "orders", { ...tag, ...TIMED_OUT })]);
    const [before] = await rowsOf(project);
    expect(before.result).toBe("tool_fault");

    await ingest(db, project.id, [lookUp("c2", 5, "orders", tag)]);
    expect(await rowsOf(project)).toMatchObject([{ id: before.id, verdict: "pending" }]);
    await grade(db, project.id);

    expect(await rowsOf(project)).toMatchObject([
      { id: before.id, result: "resolved_after_recovery" },
    ]);
    expect(await db.$count(dueThreads, eq(dueThreads.projectId, project.id))).toBe(0);
    const kept = await db.select().from(revisions).where(eq(revisions.projectId, project.id));
    expect(kept.map(({ callIds }) => callIds).sort()).toEqual([["c1"], ["c1", "c2"]]);
    const [oldGrade] = await db.select().from(grades).where(eq(grades.id, before.gradeId));
    expect(oldGrade).toMatchObject({ revisionId: before.revisionId, result: "tool_fault" });
  });

  test("sending everything again changes nothing", async () => {
    const project = await testProject(db);
    const records = [lookUp("c1", 0, "orders"), lookUp("c2", HOUR, "invoices")];
    await ingestAndGrade(db, project.id, records);
    const before = await rowsOf(project);
    expect(await ingest(db, project.id, records)).toMatchObject({ accepted: 0, duplicates: 2 });
    expect(await rowsOf(project)).toEqual(before);
  });
});

describe("identity", () => {
  // Repeated, because which of the two the late call waits in depends on their random ids.
  test("when a late call joins two, the larger keeps its id and the other redirects", {
    repeats: 7,
  }, async () => {
    const project = await testProject(db);
    const tag = { outcome_id: "find-orders" };
    await ingestAndGrade(db, project.id, [
      lookUp("c1", 0, "orders", tag),
      lookUp("c3", 40 * HOUR, "orders", tag),
      lookUp("c4", 41 * HOUR, "orders", tag),
    ]);
    const [smaller, larger] = await rowsOf(project);

    await ingestAndGrade(db, project.id, [lookUp("c2", 20 * HOUR, "orders", tag)]);
    expect(await rowsOf(project)).toMatchObject([{ id: larger.id, callCount: 4 }]);
    const found = await findConversation(db, project.id, smaller.id);
    expect(found.conversation.id).toBe(larger.id);
  });

  test("the id that a pending conversation showed leads to it once it has settled", async () => {
    const project = await testProject(db);
    await ingestAndGrade(db, project.id, [lookUp("c1", 0, "orders")]);
    await ingest(db, project.id, [lookUp("c2", 10, "orders")]);
    const shown = await rowsOf(project);
    await grade(db, project.id);
    for (const { id } of shown) {
      const { calls } = await readConversation(db, project.id, id);
      expect(calls.map((call) => call.id)).toEqual(["c1", "c2"]);
    }
  });
});

describe("settling", () => {
  const sendLive = (project, record) =>
    ingestBody(db, project.id, Buffer.from(JSON.stringify(record)), HOUR);

  test("waits until a conversation has gone quiet", async () => {
    const project = await testProject(db);
    await sendLive(project, lookUp("c1", 0, "orders"));
    await grade(db, project.id);
    expect(await rowsOf(project)).toMatchObject([{ verdict: "pending" }]);
  });

  test("does not wait for ever on one that never does", async () => {
    const project = await testProject(db);
    await sendLive(project, lookUp("c1", 0, "orders", { outcome_id: "poll" }));
    await db
      .update(dueThreads)
      .set({ waitingSince: sql`now() - interval '11 hours'` })
      .where(eq(dueThreads.projectId, project.id));
    await sendLive(project, lookUp("c2", 1, "orders", { outcome_id: "poll" }));
    await grade(db, project.id);
    expect(await rowsOf(project)).toMatchObject([{ verdict: "pass", callCount: 2 }]);
  });
});

const anyCall = fc.record({
  seconds: fc.oneof(
    fc.nat(20),
    fc.nat(9).map((steps) => steps * 20 * MINUTE),
    fc.nat(4).map((steps) => steps * 18 * HOUR),
  ),
  name: fc.constantFrom("orders", "invoices", "shipments"),
  user: fc.constantFrom("u1", "u2"),
  outcome_id: fc.constantFrom(null, null, "a", "b"),
  ending: fc.constantFrom({}, {}, TIMED_OUT, { response: { results: [] } }),
});

const traffic = (size) =>
  fc
    .array(anyCall, size)
    .map((calls) =>
      calls.map(({ seconds, name, ending, ...who }, at) =>
        lookUp(`c${at}`, seconds, name, { ...who, ...ending }),
      ),
    );

async function outcomeInOneGo(records) {
  const project = await testProject(db);
  await ingestAndGrade(db, project.id, records);
  return outcomeOf(project);
}

describe("the order of arrival", () => {
  test("never changes the conversations or their results", async () => {
    const shuffled = traffic({ minLength: 4, maxLength: 12 }).chain((records) =>
      fc.shuffledSubarray(records, { minLength: records.length }),
    );
    await fc.assert(
      fc.asyncProperty(shuffled, fc.integer({ min: 1, max: 4 }), async (records, batchSize) => {
        const project = await testProject(db);
        for (const batch of chunks(records, batchSize)) await ingestAndGrade(db, project.id, batch);
        expect(await outcomeOf(project)).toEqual(await outcomeInOneGo(records));
      }),
      { seed: 7, numRuns: 12 },
    );
  });

  test("writers that meet the same rows in opposite orders do not deadlock", async () => {
    const project = await testProject(db);
    const tags = Array.from({ length: 40 }, (_, at) => `goal-${at}`);
    const batch = (round) =>
      tags.map((tag) => lookUp(`${tag}-${round}`, round, "orders", { outcome_id: tag }));
    const writers = [0, 1, 2, 3].flatMap((round) => [batch(round), batch(round).reverse()]);

    const replies = await Promise.all(
      writers.map((records) => ingestAndGrade(db, project.id, records)),
    );

    expect(replies.reduce((total, { accepted }) => total + accepted, 0)).toBe(160);
    expect(await outcomeOf(project)).toHaveLength(40);
    expect(await outcomeOf(project)).toEqual(await outcomeInOneGo(writers.flat()));
  });

  test("a call that lands while its conversation is being graded is not left out", async () => {
    const [records] = fc.sample(traffic({ minLength: 60, maxLength: 60 }), { seed: 3 });
    const project = await testProject(db);
    let sending = true;
    async function keepGrading() {
      while (sending) await grade(db, project.id);
    }
    const workers = [keepGrading(), keepGrading()];
    await Promise.all(
      chunks(records, 20).map(async (share) => {
        for (const record of share) await ingest(db, project.id, [record]);
      }),
    );
    sending = false;
    await Promise.all(workers);

    // Only what is still marked as due is graded now, so a lost mark shows as a stale result.
    await grade(db, project.id);
    expect(await outcomeOf(project)).toEqual(await outcomeInOneGo(records));
  });
});
