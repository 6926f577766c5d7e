import { expect, test } from "vitest";
import { fromRecord } from "@/lib/readers/native/from-record";
import type { Json } from "@/lib/util/json";
import { createHasher } from "./hashed-call";

const RECORD = {
  timestamp: "2026-11-03T09:14:03Z",
  tool: "search",
  customer: "acme",
  user: "ana",
  outcome_id: "o1",
  user_query: "Find it",
  arguments: { z: 1, q: "é" },
  status: 200,
};

// Databases hold these values already. If one changes, a resent call is no longer recognised.
test.each<[string, Json, string]>([
  ["text", 'a "quoted"\nline é \ud83d', "3bdd8417a51a6d5eebe1cc3f1a125c4d"],
  ["an object", { b: [1, null], a: 107505301260286111n }, "cc0a512ea3805546c94983003aca266b"],
  ["nothing", null, "081571b6ad6ad4952e81587771545fff"],
])("a call that returns %s keeps its released hashes", (_kind, response, contentHash) => {
  expect(createHasher(null)(fromRecord({ ...RECORD, response }))).toMatchObject({
    id: `${contentHash.slice(0, 24)}-1`,
    contentHash,
    threadKey: "4ed2cca0607cd319ab4834ca319886db",
  });
});
