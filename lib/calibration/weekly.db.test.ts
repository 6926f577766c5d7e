import { beforeEach, expect, test } from "vitest";
import type { Project } from "@/db/schema/projects";
import { loadCorrectedRates } from "@/lib/screens/calibration/corrected-rate";
import { testDatabase, testProject } from "@/test/database";
import { openQuestions } from "@/test/judged-traffic";
import { ingestAndGrade } from "@/test/traffic";
import { answerItem } from "./answers";
import { claimItems } from "./queue";
import { listRounds, startRound } from "./rounds";
import { drawWeeklySamples, findOpenRound } from "./weekly";

const { db } = await testDatabase();
let project: Project;

const noonOf = (day) => new Date(`2026-11-${day}T12:00:00Z`);
const send = (day, count) =>
  ingestAndGrade(
    db,
    project.id,
    openQuestions(count, { name: `day${day}`, timestamp: noonOf(day) }),
  );

async function review(round, count, result) {
  for (let done = 0; done < count; done++) {
    const [item] = await claimItems(db, round, "a");
    await answerItem(db, project.id, "a", item, { result, note: "", flags: [] });
  }
}

const weeks = async () => (await listRounds(db, project.id)).filter(({ weekly }) => weekly);

// November 2, 2026 is a Monday.
beforeEach(async () => {
  project = await testProject(db);
  await send("03", 20);
  await send("10", 12);
  await send("17", 36);
});

test("is drawn once for each week that has ended, after the team's first round", async () => {
  await drawWeeklySamples(db, project, noonOf("23"));
  expect(await weeks()).toEqual([]);

  const first = await startRound(db, project, { to: "2026-11-08" });
  await drawWeeklySamples(db, project, noonOf("22"));
  await drawWeeklySamples(db, project, noonOf("22"));
  const [week, another] = await weeks();
  expect([week.from, another]).toEqual(["2026-11-10", undefined]);

  expect((await findOpenRound(db, project.id)).id).toBe(first.id);
  await review(first, 20, "resolved");
  expect((await findOpenRound(db, project.id)).id).toBe(week.id);
  await review(week, 10, "resolved");
  expect(await claimItems(db, week, "b")).toEqual([]);
  expect((await findOpenRound(db, project.id)).id).toBe(first.id);
});

test("two weeks give the current rate, each weighing by its traffic", async () => {
  await review(await startRound(db, project, { to: "2026-11-08" }), 20, "resolved");
  await drawWeeklySamples(db, project, noonOf("23"));
  const [later, earlier] = await weeks();
  await review(later, 10, "missing_data");
  expect(await loadCorrectedRates(db, project)).toMatchObject([{ to: "2026-11-03", rate: 1 }]);

  await review(earlier, 10, "resolved");
  expect(await loadCorrectedRates(db, project)).toMatchObject([
    { from: "2026-11-10", to: "2026-11-17", rate: expect.closeTo(0.25), conversations: 48 },
    { to: "2026-11-03", rate: 1 },
  ]);
});

test("weeks are not joined across days that they did not sample", async () => {
  await send("24", 10);
  await startRound(db, project, { to: "2026-11-08" });
  await drawWeeklySamples(db, project, noonOf("16"));
  await review((await weeks())[0], 10, "resolved");
  await review(
    await startRound(db, project, { from: "2026-11-16", to: "2026-11-22" }),
    20,
    "tool_fault",
  );
  await drawWeeklySamples(db, project, noonOf("30"));
  await review((await weeks())[0], 10, "resolved");
  expect(await loadCorrectedRates(db, project)).toMatchObject([{ to: "2026-11-17", rate: 0 }]);
});
