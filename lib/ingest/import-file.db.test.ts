import { gzipSync } from "node:zlib";
import { beforeEach, expect, test } from "vitest";
import { testDatabase, testProject } from "@/test/database";
import { jsonLines } from "@/test/reading";
import { storedCalls } from "@/test/stored-calls";
import { importFile } from "./import-file";
import { listImports } from "./import-history";

const { db } = await testDatabase();
let projectId: string;
beforeEach(async () => {
  projectId = (await testProject(db)).id;
});

const importText = (content: string | Buffer, name = "calls.jsonl") =>
  importFile(db, projectId, { name, bytes: [Buffer.from(content)] });
const lastImport = async () => (await listImports(db, projectId, 1))[0];
const numbered = (count: number) =>
  jsonLines(Array.from({ length: count }, (_, n) => ({ tool: "t", user: `u${n % 7}`, n })));

test("identical lines stay distinct, and importing the file again adds nothing", async () => {
  const text = jsonLines([{ tool: "t" }, { tool: "t" }, { tool: "u" }]);
  expect(await importText(text)).toMatchObject({ accepted: 3, duplicates: 0 });
  expect(await importText(gzipSync(text), "copy.GZ")).toMatchObject({ accepted: 0, duplicates: 3 });
  expect((await storedCalls(db, projectId)).map((call) => call.tool)).toEqual(["t", "t", "u"]);
});

test("the history keeps the counts and what was rejected", async () => {
  await importText('{"tool": "t"}\n{}\n{}\n');
  expect(await lastImport()).toMatchObject({
    fileName: "calls.jsonl",
    accepted: 1,
    rejected: 2,
    rejections: [{ reason: '"tool" is missing', count: 2, lines: [2, 3] }],
    finishedAt: expect.any(Date),
  });
});

test("calls are stored while the file is still being read, and a second run adds the rest", async () => {
  async function* breakingOff() {
    yield Buffer.from(numbered(700).padEnd(70_000));
    throw new Error("The disk is gone");
  }
  const broken = importFile(db, projectId, { name: "calls.jsonl", bytes: breakingOff() });
  await expect(broken).rejects.toThrow("The disk is gone");
  expect(await lastImport()).toMatchObject({ accepted: 500, finishedAt: null });

  expect(await importText(numbered(1200))).toMatchObject({ accepted: 700, duplicates: 500 });
  expect(await storedCalls(db, projectId)).toHaveLength(1200);
});

test("a gzip file that was cut short says so", async () => {
  const cut = gzipSync(numbered(10)).subarray(0, -12);
  await expect(importText(cut, "calls.jsonl.gz")).rejects.toThrow("Not valid gzip");
  expect(await lastImport()).toMatchObject({ failure: expect.stringContaining("gzip") });
});
