import { eq, sql } from "drizzle-orm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DAILY_TABLES, dailyConversations, uncountedTimes } from "@/db/schema/daily-counts";
import { updateProject } from "@/lib/access/projects";
import { eraseSubject } from "@/lib/erasure/erase-subject";
import { loadCustomersHit, loadPatternTrend, loadVariants } from "@/lib/fixes/evidence";
import { listPatternsInFull } from "@/lib/fixes/list-patterns";
import { mergePattern } from "@/lib/fixes/regroup";
import { VERDICTS } from "@/lib/model/results";
import { listCustomers } from "@/lib/screens/customers/customer-list";
import { loadRecoveries, loadSignalTotals } from "@/lib/screens/tools/friction";
import { loadToolRows } from "@/lib/screens/tools/tool-list";
import { graded, insertConversations, times } from "@/test/conversation-rows";
import { testDatabase, testProject } from "@/test/database";
import {
  blankDescription,
  confusedArgument,
  healthy,
  ingestAndExamine,
  lineage,
  range,
  timeout,
} from "@/test/pattern-traffic";
import { ingest } from "@/test/traffic";
import { loadClientCoverage } from "./client-coverage";
import { CONVERSATION_COUNTS } from "./conversation-counts";
import { loadIntentTallies } from "./intent-tallies";
import { loadPersonaTallies } from "./persona-tallies";
import { readCounts } from "./read-counts";
import { projectsToRecount } from "./recount";
import { recountDays } from "./recount-days";
import { summarize } from "./summary";
import { total } from "./tally-sql";
import { loadDailyTallies } from "./trend";
import { loadUncountedDays } from "./uncounted-days";

const { db } = await testDatabase();

const HOUR_MS = 3_600_000;
const hour = (number) => new Date(Date.UTC(2025, 10, 1) + number * HOUR_MS);

const repeated = (number) => lineage(number, {}, {}, {});
const KINDS = [healthy, timeout, confusedArgument, blankDescription, repeated];

/** Of every kind in turn, seven hours apart. */
function traffic(numbers) {
  return numbers.flatMap((number) =>
    KINDS[number % KINDS.length](number).map((call, index) => ({
      ...call,
      timestamp: new Date(hour(7 * number).getTime() + 1000 * index).toISOString(),
      client: number % 4 === 0 ? "cursor" : "claude-code",
      ...(number % 6 === 0 && { client: null, customer: null, user: null }),
      // Some conversations call two servers, and so are in two slices.
      server: number % 7 === 0 ? null : ["catalog", "archive"][index % 2],
    })),
  );
}

async function figuresOf(project, filters) {
  const { rows: patterns } = await listPatternsInFull(db, project, filters);
  const slice = patterns[0] && { project, patternId: patterns[0].id, filters };
  const queries = [
    summarize,
    loadDailyTallies,
    loadClientCoverage,
    loadPersonaTallies,
    loadIntentTallies,
    listCustomers,
    loadToolRows,
    loadSignalTotals,
    loadRecoveries,
  ];
  const ofPattern = slice ? [loadVariants, loadCustomersHit, loadPatternTrend] : [];
  return Promise.all([
    patterns,
    ...queries.map((load) => load(db, project, filters)),
    ...ofPattern.map((load) => load(db, slice)),
  ]);
}

/** No stored count knows the verdicts, so a filter that admits them all has everything counted afresh. */
async function expectAsCountedAfresh(project, filters) {
  const afresh = await figuresOf(project, { ...filters, verdict: [...VERDICTS] });
  expect(await figuresOf(project, filters)).toEqual(afresh);
}

async function countedProject(numbers = range(0, 20)) {
  const project = await testProject(db);
  await ingestAndExamine(db, project.id, traffic(numbers));
  await recountDays(db, project);
  return project;
}

async function rezone(project, timeZone) {
  await updateProject(db, project.id, { name: project.name, timeZone });
  project.timeZone = timeZone;
}

test("stored counts give the figures that the conversations do, under any filters", async () => {
  const project = await countedProject();
  for (const table of DAILY_TABLES)
    expect(await db.$count(table, eq(table.projectId, project.id))).toBeGreaterThan(0);
  const [{ intent }] = await loadIntentTallies(db, project, {});
  for (const filters of [
    {},
    { from: "2025-11-02", to: "2025-11-04" },
    { customer: "acme" },
    { customer: "acme", client: "cursor" },
    { client: "cursor", persona: "discovers" },
    { server: "catalog", tool: "get_lineage" },
    { server: "catalog" },
    { server: "archive" },
    { server: "archive", client: "claude-code", persona: "discovers" },
    { server: null },
    { customer: null },
    { client: "cursor" },
    { client: "cursor", tool: "get_lineage", from: "2025-11-02" },
    { client: null },
    { persona: "discovers" },
    { persona: null },
    { intent: intent.id },
    { intent: intent.id, customer: "acme" },
    { intent: null },
    { outcome: intent.outcome },
    { outcome: intent.outcome, intent: intent.id },
    { outcome: "No such outcome" },
    { outcome: null },
    { result: ["resolved"] },
    { result: ["bad_arguments", "missing_data"] },
    { result: ["missing_data"], customer: "acme" },
  ]) {
    await expectAsCountedAfresh(project, filters);
  }
}, 120_000);

test("a day that cannot be counted does not hold up the days after it", async () => {
  const project = await testProject(db);
  // A chance of 0 is divided by.
  const faulty = graded("resolved", { judgeState: "done", judgeProbability: 0 });
  await insertConversations(db, project.id, [
    { ...faulty, startedAt: hour(0) },
    { startedAt: hour(24) },
  ]);
  const isTurnOver = () => true;
  await expect(recountDays(db, project, isTurnOver)).rejects.toThrow();
  expect(await loadUncountedDays(db, project)).toEqual(["2025-11-01"]);
});

test("they stay so through any changes, counted again or not", async () => {
  const changes = {
    arrive: (project, number) => ingest(db, project.id, traffic([number])),
    settle: (project, number) => ingestAndExamine(db, project.id, traffic([number])),
    async joinLate(project, number) {
      const [first] = traffic([number % 10]);
      const timestamp = hour(7 * (number % 10) - 20).toISOString();
      await ingestAndExamine(db, project.id, [{ ...first, id: "earlier", timestamp }]);
    },
    erase: (project, number) => eraseSubject(db, project.id, { user: `u${number % 2}` }),
    async merge(project) {
      const [target, other] = (await listPatternsInFull(db, project)).rows;
      if (other) await mergePattern(db, project.id, other.id, target.id);
    },
    rezone: (project, number) =>
      rezone(project, ["Asia/Kathmandu", "America/Havana", "Pacific/Kiritimati"][number % 3]),
  };
  const change = fc.tuple(fc.constantFrom(...Object.keys(changes)), fc.nat(30), fc.boolean());
  const eachAlone = Object.keys(changes).map((name) => [[[name, 13, false]]]);
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 3, maxLength: 4 }), async (steps) => {
      const project = await countedProject(range(0, 10));
      for (const [name, number, thenCount] of steps) {
        await changes[name](project, number);
        if (thenCount) await recountDays(db, project);
      }
      await expectAsCountedAfresh(project, {});
      await recountDays(db, project);
      expect(await loadUncountedDays(db, project)).toEqual([]);
      await expectAsCountedAfresh(project, {});
    }),
    { seed: 1, numRuns: eachAlone.length + 4, examples: eachAlone, endOnFailure: true },
  );
}, 180_000);

test("an erased customer's name is in no count, without waiting for the worker", async () => {
  const project = await countedProject();
  async function stored() {
    const rows = DAILY_TABLES.map((table) =>
      db.execute(sql`select * from ${table} where project_id = ${project.id}`),
    );
    return JSON.stringify(await Promise.all(rows));
  }
  expect(await stored()).toContain("globex");
  await eraseSubject(db, project.id, { customer: "globex" });
  expect(await stored()).not.toContain("globex");
});

test("today is left uncounted, and asks no work of the worker", async () => {
  const project = await testProject(db);
  // Tomorrow too, should midnight pass during the test.
  const startedAt = new Date(Date.now() + HOUR_MS / 4);
  await insertConversations(db, project.id, [{ startedAt }, { startedAt: hour(0) }]);
  expect(await projectsToRecount(db)).toContain(project.id);
  await recountDays(db, project);
  expect(await loadUncountedDays(db, project)).toEqual([startedAt.toISOString().slice(0, 10)]);
  expect(await projectsToRecount(db)).not.toContain(project.id);
  expect((await summarize(db, project, {})).conversations).toBe(2);
});

test("marks do not pile up while no worker runs", async () => {
  const project = await testProject(db);
  for (const _ of range(0, 5)) await insertConversations(db, project.id, times(3, {}));
  expect(await db.$count(uncountedTimes, eq(uncountedTimes.projectId, project.id))).toBe(1);
});

test("where midnight strikes twice, the day begins at the first", async () => {
  const project = await testProject(db, "America/Havana");
  const around = ["03:30", "04:30", "05:30"].map((time) => new Date(`2025-11-02T${time}Z`));
  await insertConversations(
    db,
    project.id,
    around.map((startedAt) => ({ startedAt })),
  );
  await recountDays(db, project);
  const day = { from: "2025-11-02", to: "2025-11-02" };
  expect((await summarize(db, project, day)).conversations).toBe(2);
  await expectAsCountedAfresh(project, day);
});

test("a variant is worded as the chosen customer saw it", async () => {
  const project = await testProject(db);
  const worded = ["upstream exploded badly", "Upstream Exploded Badly"];
  const calls = worded.flatMap((response, number) => lineage(number, { status: 500, response }));
  await ingestAndExamine(db, project.id, calls);
  await recountDays(db, project);
  const [{ id: patternId }] = (await listPatternsInFull(db, project)).rows;
  for (const [place, customer] of ["acme", "globex"].entries()) {
    const variants = await loadVariants(db, { project, patternId, filters: { customer } });
    expect(variants.map(({ wording }) => wording)).toEqual([worded[place]]);
  }
});

test("a day that the new time zone never had is not counted twice", async () => {
  const project = await testProject(db);
  await insertConversations(db, project.id, [{ startedAt: new Date("2011-12-30T05:00Z") }]);
  await recountDays(db, project);
  await rezone(project, "Pacific/Apia");
  await recountDays(db, project);
  expect((await summarize(db, project, {})).conversations).toBe(1);
});

// The embedded database has one session, so nothing there runs at the same time.
test.runIf(process.env.TEST_DATABASE_URL).each([
  ["holds its mark", false],
  ["adds a mark", true],
])("a writer that %s and commits after a recount is not missed", async (_, isCounted) => {
  const project = await testProject(db);
  const one = [graded("resolved", { startedAt: hour(0) })];
  await insertConversations(db, project.id, one);
  if (isCounted) await recountDays(db, project);
  await db.transaction(async (tx) => {
    await insertConversations(tx, project.id, one);
    await recountDays(db, project);
  });
  expect((await summarize(db, project, {})).conversations).toBe(2);
});

test.runIf(process.env.TEST_DATABASE_URL)(
  "an erasure in the middle of a reading takes no day from it",
  async () => {
    const project = await countedProject();
    const query = { project, filters: {}, by: [] };
    const [{ size }] = await readCounts(db, CONVERSATION_COUNTS, query, async (counts) => {
      await eraseSubject(db, project.id, { customer: "globex" });
      return counts
        .select({ size: total(dailyConversations.conversations) })
        .from(dailyConversations);
    });
    expect(size).toBe(20);
  },
);
