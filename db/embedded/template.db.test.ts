import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { sql } from "drizzle-orm";
import { expect, inject, onTestFinished, test } from "vitest";
import { projects } from "@/db/schema/projects";
import { openDatabase } from "@/lib/runtime/open-database";
import { openEmbedded, testProject } from "@/test/database";
import { filesIn, tablesWhere } from "@/test/search-database";

test("the template holds no row that installations would share", async () => {
  const { db, close } = await openEmbedded();
  onTestFinished(close);
  expect(await tablesWhere(db, sql`true`)).toEqual(["migrations"]);
});

test("a new folder is a private copy, even after one that was cut short, and is never copied over", async () => {
  const data = await mkdtemp(path.join(tmpdir(), "valueloop-"));
  onTestFinished(() => rm(data, { recursive: true }));
  const open = () =>
    openDatabase({ VALUELOOP_DATA: data }, { template: inject("templates").embedded });
  await mkdir(path.join(data, "database.new"));
  await writeFile(path.join(data, "database.new/PG_VERSION"), "");

  const first = await open();
  await testProject(first.db).finally(first.close);
  expect(existsSync(path.join(data, "database.new"))).toBe(false);
  for (const file of await filesIn(data)) expect((await stat(file)).mode & 0o077).toBe(0);

  const second = await open();
  expect(await second.db.$count(projects).finally(second.close)).toBe(1);
});
