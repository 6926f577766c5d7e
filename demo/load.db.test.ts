import { describe, expect, it } from "vitest";
import { conversations } from "@/db/schema/conversations";
import { compareRuns } from "@/lib/evals/compare-runs";
import { listRuns } from "@/lib/evals/register";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { loadDigest, weekOf } from "@/lib/screens/tools/weekly-digest";
import { listDrifts } from "@/lib/signals/drift/check-drift";
import { distinct } from "@/lib/util/collections";
import { testDatabase, testProject } from "@/test/database";
import { loadDemo, sendTraffic } from "./load";
import { DAY_MS, DRIFT_DAY, playHistory, startBefore } from "./traffic/history";

const { db } = await testDatabase();
const project = await loadDemo(db);
const start = startBefore(project.createdAt).getTime();
const { rows: all } = await listPatterns(db, project, {}, { shelf: "all" });

describe("the demo, with no judge", () => {
  it("has a dozen customers, and about a third of its conversations without an ask", async () => {
    const rows = await db.select().from(conversations);
    const withoutAsk = rows.filter(({ askCallId }) => askCallId === null).length / rows.length;
    expect(distinct(rows.map(({ customer }) => customer))).toHaveLength(12);
    expect(withoutAsk).toBeGreaterThan(0.28);
    expect(withoutAsk).toBeLessThan(0.39);
  });

  it("has one pattern for each planted fault that fails conversations", () => {
    // A slow query times out now and then, with every fault off too.
    const failing = all.filter(({ failed, title }) => failed > 0 && !title.includes("time out"));
    expect(failing.map(({ result }) => result).sort()).toEqual([
      "bad_arguments",
      "capability_gap",
      "missing_data",
      "tool_fault",
    ]);
    for (const { customers } of failing) expect(customers).toBeGreaterThan(1);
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
    const traffic = await playHistory(new Date(start));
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
