import { eq } from "drizzle-orm";
import fc from "fast-check";
import { expect, it } from "vitest";
import { conversations } from "@/db/schema/conversations";
import { readSummary } from "@/lib/api/summary";
import { labelRevision } from "@/lib/calibration/picked-labels";
import { simulateRound } from "@/lib/calibration/simulated-round";
import { storeCatalogues } from "@/lib/ingest/catalogues";
import { testDatabase, testProject } from "@/test/database";
import { CATALOGUE, healthy, range, timeout } from "@/test/pattern-traffic";
import { grade, ingestAndGrade } from "@/test/traffic";
import { exportProject } from "./export-project";
import { importAnyFile } from "./import-traces";

const { db } = await testDatabase();

async function linesOf(projectId: string): Promise<string[]> {
  await grade(db, projectId);
  const lines = [];
  for await (const line of exportProject(db, projectId)) lines.push(line);
  return lines;
}

/** Without the ids that each project makes for itself. */
function contentOf(lines: string[]): string[] {
  const own = ["conversation_id", "revision_id", "grade_id"];
  return lines
    .map((line) =>
      JSON.stringify(JSON.parse(line), (key, value) => (own.includes(key) ? undefined : value)),
    )
    .sort();
}

async function copyOf(lines: string[]) {
  const copy = await testProject(db);
  const file = () => ({ name: "export.jsonl", bytes: lines.map((line) => Buffer.from(line)) });
  expect(await importAnyFile(db, copy.id, file())).toMatchObject({ rejections: [] });
  expect(await importAnyFile(db, copy.id, file())).toMatchObject({ accepted: 0, rejections: [] });
  return copy;
}

it("export, then import, is the identity", async () => {
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("Find the orders table", "password=hunter22", '{"a": 1}', "[1]"),
  );
  const call = fc.record(
    {
      tool: fc.constantFrom("search", "get_table"),
      timestamp: fc.integer({ min: 1_793_000_000, max: 1_793_009_000 }),
      customer: fc.constantFrom("acme", "é\0"),
      outcome_id: fc.constantFrom("a", "b"),
      user_query: text,
      arguments: fc.oneof(
        text,
        fc.dictionary(fc.constantFrom("query", "question", "user_query", "rationale"), text),
      ),
      response: fc.jsonValue({ stringUnit: "binary" }),
      status: fc.constantFrom(200, 500, "error"),
      rowCount: fc.nat(),
      extra: fc.jsonValue({ maxDepth: 1 }),
    },
    { requiredKeys: ["tool"] },
  );
  const property = fc.asyncProperty(
    fc.array(call, { minLength: 1, maxLength: 8 }),
    async (records) => {
      const { id } = await testProject(db);
      await ingestAndGrade(db, id, records);
      for (const { revisionId } of await db
        .select()
        .from(conversations)
        .where(eq(conversations.projectId, id))) {
        await labelRevision(db, id, "dana", revisionId, {
          result: "resolved",
          note: "=1, fine",
          flags: [],
        });
      }
      const lines = await linesOf(id);
      expect(contentOf(await linesOf((await copyOf(lines)).id))).toEqual(contentOf(lines));
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 25 });
});

it("carries catalogues, a round with its corrected rate, and a label on an earlier revision", async () => {
  const project = await testProject(db);
  await storeCatalogues(db, project.id, CATALOGUE);
  await ingestAndGrade(db, project.id, [
    ...range(0, 30).flatMap(healthy),
    ...range(30, 30).flatMap(timeout),
  ]);
  await simulateRound(db, project, {
    seed: "s",
    labels: 60,
    author: "a script",
    resultOf: () => "resolved",
  });
  await ingestAndGrade(db, project.id, [{ ...healthy(0)[0], id: "late" }]);

  const lines = await linesOf(project.id);
  const copy = await copyOf(lines);
  expect(contentOf(await linesOf(copy.id))).toEqual(contentOf(lines));
  const summary = await readSummary(db, copy, {});
  expect(summary.corrected).not.toBeNull();
  expect(summary).toEqual(await readSummary(db, project, {}));
});
