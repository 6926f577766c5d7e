import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { expect, test } from "vitest";

// Its ES module build calls require, and fails to load.
const { generateDrizzleJson, generateMigration } = createRequire(import.meta.url)(
  "drizzle-kit/api",
);

function latestSnapshot() {
  const folder = path.join(import.meta.dirname, "migrations/meta");
  const snapshots = readdirSync(folder).filter((name) => name.endsWith("_snapshot.json"));
  return JSON.parse(readFileSync(path.join(folder, snapshots.sort().at(-1)), "utf8"));
}

test("every change to the schema has its migration", async () => {
  const modules = Object.values(import.meta.glob("./schema/*.ts", { eager: true }));
  const schema = generateDrizzleJson(Object.assign({}, ...modules), "", undefined, "snake_case");
  expect(await generateMigration(latestSnapshot(), schema)).toEqual([]);
});
