import { eq } from "drizzle-orm";
import { expect, it } from "vitest";
import { calls } from "@/db/schema/calls";
import { occurrences } from "@/db/schema/patterns";
import { toolUses } from "@/db/schema/signals";
import { testDatabase, testProject } from "@/test/database";
import { grade, ingest } from "@/test/traffic";

const { db } = await testDatabase();

it("stores the signals and patterns of calls that state absurd numbers", async () => {
  const { id } = await testProject(db);
  const records = ["a", "b"].map((name) => ({
    id: name,
    outcome_id: "one",
    tool: "get_table",
    user_query: "Describe the orders table",
    arguments: { name },
    response: "Error: result (18446744073709551615 tokens) exceeds maximum allowed tokens",
  }));
  await ingest(db, id, records);
  await db.update(calls).set({ durationMs: 1e308 }).where(eq(calls.projectId, id));
  await grade(db, id);

  const both = 2 * records[0].response.length;
  expect(await db.select().from(toolUses).where(eq(toolUses.projectId, id))).toMatchObject([
    { bytes: both, wastedBytes: both, durationMs: 2 * (2 ** 31 - 1) },
  ]);
  expect(await db.select().from(occurrences).where(eq(occurrences.projectId, id))).toMatchObject([
    { wastedBytes: both },
  ]);
});
