import { expect, it } from "vitest";
import { labelDownload } from "@/lib/api/label-download";
import { testDatabase, testProject } from "@/test/database";
import { healthy, range } from "@/test/pattern-traffic";
import { ingestAndGrade } from "@/test/traffic";
import { importLabelFile } from "./import-labels";

const { db } = await testDatabase();

it("labels come in from a spreadsheet, go out as CSV, and come back unchanged", async () => {
  const project = await testProject(db);
  await ingestAndGrade(db, project.id, range(0, 2).flatMap(healthy));
  const typed =
    "Labels\r\nOutcome ID;Verdict;Note\r\ngoal-0;Pass;=fine\r\ngoal-1;Can't tell;\r\ngoal-9;fail;\r\n";
  expect(
    await importLabelFile(db, project.id, Buffer.from(typed), { source: "model", author: "m" }),
  ).toMatchObject({
    added: 2,
    rejected: [{ line: 5, reason: expect.stringContaining("goal-9") }],
  });

  const exported = Buffer.from(await labelDownload(db, project, "csv").arrayBuffer());
  expect(exported.toString()).toContain("'=fine");
  expect(await importLabelFile(db, project.id, exported)).toMatchObject({
    unchanged: 2,
    rejected: [],
  });
});
