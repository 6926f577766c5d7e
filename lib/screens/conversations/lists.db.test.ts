import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, test } from "vitest";
import { connect } from "@/db/client";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { listCustomers } from "@/lib/screens/customers/customer-list";
import { parseCustomerTableState, rankCustomers } from "@/lib/screens/customers/customer-ranking";
import { chunks } from "@/lib/util/collections";
import { secondsAfterNoon } from "@/test/calls";
import { type Fields, graded, insertConversations, times } from "@/test/conversation-rows";
import { testDatabase, testProject } from "@/test/database";
import { listConversations, parseConversationTableState } from "./conversation-list";
import { streamConversations } from "./conversation-stream";

const { db, address } = await testDatabase();

async function projectWith(rows: Fields[]): Promise<ProjectScope> {
  const project = await testProject(db);
  await insertConversations(db, project.id, rows);
  return project;
}

function list(project: ProjectScope, query: string) {
  const state = parseConversationTableState(new URLSearchParams(query));
  return listConversations(db, project, {}, state);
}

describe("conversations that tie on every key", () => {
  let project: ProjectScope;
  beforeAll(async () => {
    project = await projectWith(times(120, graded("resolved")));
  });

  test.each(["", "sort=verdict", "sort=intent&order=asc"])(
    "are each on one page: %s",
    async (sort) => {
      const ids: string[] = [];
      for (const page of [1, 2, 3]) {
        const { rows } = await list(project, `${sort}&page=${page}`);
        ids.push(...rows.map(({ id }) => id));
      }
      expect([ids.length, new Set(ids).size]).toEqual([120, 120]);
    },
  );

  test("are each exported once", async () => {
    const ids: string[] = [];
    for await (const { id } of streamConversations(db, project, {}, 40)) ids.push(id);
    expect([ids.length, new Set(ids).size]).toEqual([120, 120]);
  });

  test.each([
    ["page=99999999999999999999", 3],
    ["page=-1", 1],
    ["page=two&sort=nothing&order=up", 1],
  ])("%s gives page %i", async (query, page) => {
    expect((await list(project, query)).state).toEqual({ sort: "started", order: "desc", page });
  });
});

test.each([
  ["", "c b a"],
  ["order=asc", "a b c"],
  ["sort=customer&order=asc", "c a b"],
  ["sort=customer&order=desc", "a c b"],
  ["sort=stage&order=asc", "c a b"],
  ["sort=verdict&order=asc", "b c a"],
  ["sort=calls", "a c b"],
])("the order for '%s', with the blanks last", async (query, expected) => {
  const project = await projectWith([
    graded("missing_data", { outcomeId: "a", customer: "Zed", callCount: 10 }),
    graded("resolved", { outcomeId: "b", startedAt: secondsAfterNoon(1) }),
    graded("misrouted_tool", { outcomeId: "c", customer: "acme", startedAt: secondsAfterNoon(2) }),
  ]);
  const { rows } = await list(project, query);
  expect(rows.map(({ outcomeId }) => outcomeId).join(" ")).toBe(expected);
});

test("a page of customers past the end gives the last", async () => {
  const names = Array.from({ length: 52 }, (_, index) => `customer-${100 + index}`);
  const project = await projectWith(names.map((customer) => graded("resolved", { customer })));
  const wanted = parseCustomerTableState({ sort: "customer", order: "asc", page: "7" });
  const { rows, total, state } = await rankCustomers(db, project, {}, wanted);
  expect([total, state.page]).toEqual([52, 2]);
  expect(rows.map(({ customer }) => customer)).toEqual(names.slice(50));
});

test("the customers in trouble have names, and their fall is beyond chance", async () => {
  function traffic(customer: string | null, day: string, passed: number, failed: number) {
    const fields = { customer, startedAt: new Date(day) };
    return [
      ...times(passed, graded("resolved", fields)),
      ...times(failed, graded("tool_fault", fields)),
    ];
  }
  const project = await projectWith([
    ...traffic(null, "2026-11-01", 20, 0),
    ...traffic(null, "2026-11-14", 0, 90),
    ...traffic("steep but small", "2026-11-01", 7, 3),
    ...traffic("steep but small", "2026-11-14", 4, 6),
    ...traffic("clear", "2026-11-01", 100, 0),
    ...traffic("clear", "2026-11-14", 80, 20),
    ...traffic("steady", "2026-11-01", 15, 15),
    ...traffic("steady", "2026-11-14", 15, 15),
  ]);
  const elsewhere = parseCustomerTableState({ name: "steep", sort: "customer" });
  const { findings, rows } = await rankCustomers(db, project, {}, elsewhere);
  expect(rows.map(({ customer }) => customer)).toEqual(["steep but small"]);
  expect(findings).toMatchObject({
    mostFailures: [{ customer: "steady" }],
    steepestFall: [{ customer: "clear" }],
  });

  const tied = [...traffic("too", "2026-11-01", 100, 0), ...traffic("too", "2026-11-14", 80, 20)];
  await insertConversations(db, project.id, [...tied, ...traffic("as many", "2026-11-14", 0, 30)]);
  const again = await rankCustomers(db, project, {}, elsewhere);
  const namesIn = (found) => found.map(({ customer }) => customer).sort();
  expect(namesIn(again.findings.mostFailures)).toEqual(["as many", "steady"]);
  expect(namesIn(again.findings.steepestFall)).toEqual(["clear", "too"]);
  expect(again.scrutiny.compared).toBe(6);
  expect((await listCustomers(db, project, { customer: "too" })).scrutiny.compared).toBe(6);
});

test("a search stops counting at 10,000 matches, and its pages go on", async () => {
  const project = await testProject(db);
  for (const rows of chunks(times(10_120, {}), 1_000))
    await insertConversations(db, project.id, rows);
  await db.execute(sql`
    insert into conversation_extracts (project_id, conversation_id, steps, terms)
    select project_id, id, '[]', 'orders' from conversations where project_id = ${project.id}
  `);
  await db.execute(sql`analyze conversations, conversation_extracts`);
  async function outline(filters, page) {
    const state = parseConversationTableState({ page });
    const { rows, total, hasMore } = await listConversations(db, project, filters, state);
    return [rows.length, total, hasMore];
  }
  expect(await outline({ q: "order" }, "1")).toEqual([50, 10_000, true]);
  expect(await outline({ q: "order" }, "200")).toEqual([50, 10_050, true]);
  expect(await outline({ q: "order" }, "999")).toEqual([20, 10_120, false]);
  expect(await outline({}, "1")).toEqual([50, 10_120, false]);
});

test("on a pool of two, stalled exports of 20,000 rows hold up no page, and then end whole", async () => {
  const project = await testProject(db);
  for (const rows of chunks(times(20_000, graded("resolved")), 1_000)) {
    await insertConversations(db, project.id, rows);
  }
  const small = connect(address, 2);
  const downloads = [0, 1, 2].map(() => streamConversations(small.db, project, {}));
  const firsts = await Promise.all(downloads.map((download) => download.next()));

  const state = parseConversationTableState(new URLSearchParams());
  const pages = await Promise.all(
    downloads.map(() => listConversations(small.db, project, {}, state)),
  );
  expect(pages.map(({ rows }) => rows.length)).toEqual([50, 50, 50]);

  for (const [index, download] of downloads.entries()) {
    const ids = new Set([firsts[index].value.id]);
    for await (const { id } of download) ids.add(id);
    expect(ids.size).toBe(20_000);
  }
  await small.close();
});
