import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { describe, expect, it } from "vitest";
import { conversations } from "@/db/schema/conversations";
import { Trial } from "@/lib/evals/attempt";
import { compareRuns } from "@/lib/evals/compare-runs";
import { listRuns } from "@/lib/evals/register";
import { replay } from "@/lib/evals/run";
import { connectTo } from "@/lib/evals/server-under-test";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { loadDossier } from "@/lib/integrations/dossier";
import { composeTicket } from "@/lib/integrations/ticket-text";
import { RESULT_TABLE, RESULTS } from "@/lib/model/results";
import { parseConfig } from "@/lib/runtime/config";
import { loadDigest, weekOf } from "@/lib/screens/tools/weekly-digest";
import { listDrifts } from "@/lib/signals/drift/check-drift";
import { distinct, groupBy } from "@/lib/util/collections";
import { chanceOfExcess } from "@/lib/util/statistics";
import { testDatabase, testProject } from "@/test/database";
import { loadDemo, sendTraffic } from "./load";
import { ALL_FAULTS, type Fault } from "./server/faults";
import { createDemoServer } from "./server/index";
import { DAY_MS, DRIFT_DAY, MOVE_DAY, playHistory, startBefore } from "./traffic/history";
import { CUSTOMERS, MOVING_CUSTOMER } from "./traffic/people";
import { buildWarehouse } from "./warehouse/warehouse";

const { db } = await testDatabase();
const project = await loadDemo(db);
const start = startBefore(project.createdAt).getTime();
const { rows: all } = await listPatterns(db, project, {}, { shelf: "all" });

const traffic = await playHistory(new Date(start));
const rows = await db.select().from(conversations);
const asked = rows.filter(({ askCallId }) => askCallId !== null);
const asks = new Map(traffic.calls.map((call) => [call.id, call.user_query]));

const truthOf = ({ askCallId }) => traffic.truths.get(askCallId);
const isFailed = (row) => RESULT_TABLE[truthOf(row)].verdict === "fail";
const shareOf = (items, fits) => items.filter(fits).length / items.length;
const failuresOf = (items) => ({ count: items.filter(isFailed).length, total: items.length });
const isLate = ({ startedAt }) => startedAt.getTime() >= start + MOVE_DAY * DAY_MS;

describe("the demo's traffic", () => {
  it("has a dozen customers, and one client, a tenth of it, that sends no ask", () => {
    expect(distinct(rows.map(({ customer }) => customer))).toHaveLength(12);
    const withoutAsk = rows.filter(({ askCallId }) => askCallId === null);
    expect(distinct(withoutAsk.map(({ client }) => client))).toEqual(["in-house-agent"]);
    expect(withoutAsk.length / rows.length).toBeGreaterThan(0.07);
    expect(withoutAsk.length / rows.length).toBeLessThan(0.13);
  });

  it("has a true result for every call, and every kind of result", () => {
    expect(traffic.calls.filter(({ id }) => !traffic.truths.has(id))).toEqual([]);
    expect(distinct(asked.map(truthOf)).sort()).toEqual([...RESULTS].sort());
  });

  it("satisfies under two thirds of its users, while over nine calls in ten succeed", () => {
    const satisfaction = 1 - shareOf(asked, isFailed);
    expect(satisfaction).toBeGreaterThan(0.6);
    expect(satisfaction).toBeLessThan(0.65);
    expect(shareOf(traffic.calls, ({ status }) => status === "ok")).toBeGreaterThan(0.9);
  });

  it("fails mostly on clean statuses, some of which hide an error", () => {
    const failed = asked.filter(isFailed);
    expect(shareOf(failed, ({ failedCallCount }) => failedCallCount === 0)).toBeGreaterThan(0.8);
    expect(failed.filter(({ hiddenErrorCount }) => hiddenErrorCount > 0).length).toBeGreaterThan(
      15,
    );
  });

  it("has failures that look sound, and served users who met an empty answer", () => {
    const looksSound = (row) =>
      row.failedCallCount + row.hiddenErrorCount + row.emptyCallCount === 0;
    expect(shareOf(asked.filter(isFailed), looksSound)).toBeGreaterThan(0.2);
    const served = asked.filter((row) => !isFailed(row));
    expect(shareOf(served, ({ emptyCallCount }) => emptyCallCount > 0)).toBeGreaterThan(0.05);
  });

  it("has asks in five languages, and repeats no wording often", () => {
    const texts = asked.map(({ askCallId }) => asks.get(askCallId));
    expect(distinct(texts).length / texts.length).toBeGreaterThan(0.9);

    const names = distinct(
      CUSTOMERS.flatMap(({ industry }) => [...buildWarehouse(industry).keys()]),
    );
    const anyName = new RegExp(`\\b(${names.join("|")}|\\d+)\\b`, "g");
    const wordings = groupBy(texts, (text) => text.toLowerCase().replace(anyName, "X"));
    const commonest = Math.max(...[...wordings.values()].map(({ length }) => length));
    expect(commonest / texts.length).toBeLessThan(0.02);

    const marks = [
      /\b(the|what)\b/i,
      /\b(wie|ist|welche)\b/i,
      /¿/,
      /\b(quelles?|qui|les)\b/i,
      /[ぁ-ん]/,
    ];
    for (const mark of marks) {
      expect(texts.filter((text) => mark.test(text)).length, `${mark}`).toBeGreaterThan(20);
    }
  });

  it("serves some customers far better than others", () => {
    const customers = [...groupBy(asked, ({ customer }) => customer).values()];
    const rates = customers
      .filter(({ length }) => length >= 50)
      .map((own) => shareOf(own, isFailed));
    expect(Math.max(...rates) - Math.min(...rates)).toBeGreaterThan(0.3);
  });

  it("has one customer whose satisfaction clearly falls, largely through empty answers", () => {
    const fallen = [...groupBy(asked, ({ customer }) => customer)].filter(([, own]) => {
      const [before, after] = [own.filter((row) => !isLate(row)), own.filter(isLate)];
      return chanceOfExcess(failuresOf(after), failuresOf(before)) < 0.01 / CUSTOMERS.length;
    });
    expect(fallen.map(([customer]) => customer)).toEqual([MOVING_CUSTOMER]);
    const failed = fallen[0][1].filter(isLate).filter(isFailed);
    expect(shareOf(failed, ({ emptyCallCount }) => emptyCallCount > 0)).toBeGreaterThan(0.5);
  });
});

describe("the demo, with no judge", () => {
  it.each([
    ["search_misses", "tool_fault", "search_assets"],
    ["blank_descriptions", "missing_data", "“description”"],
    ["confusing_argument", "bad_arguments", "get_lineage"],
    ["no_create_tool", "capability_gap", "create"],
    ["errors_as_text", "tool_fault", "list_loads"],
  ])("has one pattern for %s, across customers", (_fault, result, word) => {
    const found = all.filter(({ failed, title }) => failed > 0 && title.includes(word));
    expect(found).toMatchObject([{ result }]);
    expect(found[0].customers).toBeGreaterThan(1);
  });

  it("has verdicts that agree with the true results", () => {
    const decided = asked.filter(({ result }) => result !== null);
    const agrees = (row) => (row.verdict === "fail") === isFailed(row);
    expect(shareOf(decided, agrees)).toBeGreaterThan(0.95);
  });

  it("verifies the one fix from the traffic after it", () => {
    expect(all.filter(({ status }) => status !== "open")).toMatchObject([
      { result: "bad_arguments", status: "verified" },
    ]);
  });

  it("has evals in which that fix mends its own cases, and nothing else moves", async () => {
    const { cases } = await compareRuns(db, project.id, 2, 1);
    const moved = cases.filter(({ move }) => move);
    expect(distinct(moved.map(({ move, evalCase }) => `${move} ${evalCase.result}`))).toEqual([
      "fixed bad_arguments",
    ]);
    const statuses = cases.map(({ evalCase, result }) => `${evalCase.result} ${result.status}`);
    expect(statuses).toEqual(
      expect.arrayContaining(["missing_data failed", "capability_gap skipped"]),
    );
  });

  it("gives the drift a ticket that names its release, and cases that fail on it alone", async () => {
    const { id } = all.find(({ kind }) => kind === "drift");
    const dossier = await loadDossier(db, project, parseConfig({}), id);
    expect(composeTicket(dossier).body).toContain("It began in version `1.6.0`");

    async function statusesWith(faults: Fault[]) {
      const [near, far] = InMemoryTransport.createLinkedPair();
      await createDemoServer({ faults }).connect(far);
      const server = await connectTo(near);
      const tries = await Promise.all(
        dossier.cases.map((each) => replay(new Trial(server, []), each)),
      );
      await server.close();
      return distinct(tries.map(({ status, reason }) => `${status}: ${reason}`));
    }
    expect(await statusesWith(["type_drift"])).toEqual([
      "failed: The field “row_count” has the type string, not number.",
    ]);
    expect(await statusesWith(ALL_FAULTS.filter((fault) => fault !== "type_drift"))).toEqual([
      "passed: It answered as expected.",
    ]);
  });

  it("finds the drifting field, with its version, and no other drift", async () => {
    expect(await listDrifts(db, project.id)).toMatchObject([
      {
        tool: "describe_table",
        kind: "type_changed",
        field: "row_count",
        now: "string",
        serverVersion: "1.6.0",
      },
    ]);
  });

  it("raises no drift in its steady weeks, and raises it on the first day of the change", async () => {
    const { id } = await testProject(db);
    const sendDays = (from: number, until: number) => {
      const dayOfCall = ({ timestamp }) => (new Date(timestamp).getTime() - start) / DAY_MS;
      const calls = traffic.calls.filter(
        (call) => dayOfCall(call) >= from && dayOfCall(call) < until,
      );
      return sendTraffic(db, id, { ...traffic, calls });
    };
    for (let day = 0; day < DRIFT_DAY; day += 7) await sendDays(day, Math.min(day + 7, DRIFT_DAY));
    expect(await listDrifts(db, id)).toEqual([]);

    await sendDays(DRIFT_DAY, DRIFT_DAY + 1);
    expect(await listDrifts(db, id)).toMatchObject([{ field: "row_count" }]);
  });

  it("calls nothing new in its last week's digest, since all of it was seen before", async () => {
    const { items } = await loadDigest(
      db,
      project,
      weekOf(new Date(start + 50 * DAY_MS).toISOString().slice(0, 10)),
    );
    expect(items[0]).toMatchObject({
      reason: "Rising",
      title: expect.stringContaining("row_count"),
    });
    expect(items.filter(({ reason }) => reason.startsWith("New"))).toEqual([]);
  });

  it("is loaded once", async () => {
    expect((await loadDemo(db)).id).toBe(project.id);
    expect(await listRuns(db, project.id)).toHaveLength(2);
  });
});
