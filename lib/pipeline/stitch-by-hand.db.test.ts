import { eq, inArray } from "drizzle-orm";
import { expect, it } from "vitest";
import { calls } from "@/db/schema/calls";
import { conversations } from "@/db/schema/conversations";
import { stitches } from "@/db/schema/stitches";
import { loadLabels } from "@/lib/calibration/load-labels";
import { labelRevision } from "@/lib/calibration/picked-labels";
import { queueRegrade } from "@/lib/conversations/due-threads";
import { resolveConversationId } from "@/lib/conversations/redirects";
import { loadStitches } from "@/lib/conversations/stitches";
import { deleteDerived, eraseCalls } from "@/lib/erasure/erase-calls";
import { exportProject } from "@/lib/transfer/export-project";
import { importAnyFile } from "@/lib/transfer/import-traces";
import { groupBy } from "@/lib/util/collections";
import { secondsAfterNoon } from "@/test/calls";
import { testDatabase, testProject } from "@/test/database";
import { grade, ingestAndGrade } from "@/test/traffic";
import { mergeConversations, splitConversation, undoStitch } from "./stitch-by-hand";

const { db } = await testDatabase();
const author = "dana@example.com";
const [OWNER, TERMS] = ["Who owns sales_daily?", "List every glossary term"];

const call = (id: string, minute: number, ask: string, more: object = {}) => ({
  id,
  timestamp: secondsAfterNoon(minute * 60).toISOString(),
  tool: "search",
  user: "kim",
  user_query: ask,
  response: { total: 1 },
  ...more,
});

async function projectWith(records: object[]) {
  const { id: projectId } = await testProject(db);
  const send = (more: object[]) => ingestAndGrade(db, projectId, more);
  if (records.length > 0) await send(records);
  const stored = () =>
    db.select().from(calls).where(eq(calls.projectId, projectId)).orderBy(calls.timestamp);
  const holderOf = async (callId: string) =>
    (await stored()).find(({ id }) => id === callId).conversationId;
  return {
    projectId,
    send,
    holderOf,
    /** Each conversation as the ids of its calls, once its row is known to agree. */
    async groups() {
      const groups = groupBy(await stored(), ({ conversationId }) => conversationId);
      const rows = await db
        .select()
        .from(conversations)
        .where(eq(conversations.projectId, projectId));
      expect(new Map(rows.map((row) => [row.id, row.callCount]))).toEqual(
        new Map([...groups].map(([id, group]) => [id, group.length])),
      );
      expect(rows.map(({ verdict }) => verdict)).not.toContain("pending");
      return [...groups.values()].map((group) => group.map(({ id }) => id).join(""));
    },
    split: async (callId: string) =>
      splitConversation(db, projectId, { id: await holderOf(callId), callId, author }),
    merge: async (one: string, other: string) =>
      mergeConversations(db, projectId, {
        id: await holderOf(one),
        otherId: await holderOf(other),
        author,
      }),
    undo: async (at: number) =>
      undoStitch(db, projectId, (await loadStitches(db, projectId, {})).at(at).id),
    async regrade() {
      await queueRegrade(db, projectId, undefined);
      await grade(db, projectId);
    },
    async erase(ids: string[]) {
      await eraseCalls(db, projectId, inArray(calls.id, ids));
      await deleteDerived(db, projectId);
      await grade(db, projectId);
    },
  };
}

const THREADS = [
  { name: "inferred", tag: {} },
  { name: "tagged", tag: { outcome_id: "goal" } },
];

it.each(THREADS)(
  "keeps a split of a conversation that is $name until it is undone",
  async ({ tag }) => {
    const records = [call("a", 0, OWNER, tag), call("c", 2, OWNER, tag), call("d", 3, OWNER, tag)];
    const project = await projectWith(records);
    await project.split("c");
    expect(await project.groups()).toEqual(["a", "cd"]);

    await project.send([...records, call("b", 1, OWNER, tag), call("e", 4, OWNER, tag)]);
    expect(await project.groups()).toEqual(["ab", "cde"]);
    await project.regrade();
    expect(await project.groups()).toEqual(["ab", "cde"]);

    await project.undo(0);
    expect(await project.groups()).toEqual(["abcde"]);
  },
);

it("merges across sittings, and leaves alone what lies between", async () => {
  const between = [call("b", 60, OWNER), call("c", 120, OWNER)];
  const project = await projectWith([call("a", 0, OWNER), ...between, call("d", 180, TERMS)]);
  const oldIds = [await project.holderOf("a"), await project.holderOf("d")];
  await project.merge("d", "a");
  expect(await project.groups()).toEqual(["ad", "b", "c"]);
  for (const id of oldIds) {
    expect(await resolveConversationId(db, project.projectId, id)).toBe(
      await project.holderOf("a"),
    );
  }

  await project.send([call("e", 181, TERMS)]);
  await project.send([call("f", 121, OWNER)]);
  await project.send([call("g", 300, TERMS)]);
  expect(await project.groups()).toEqual(["ade", "b", "cf", "g"]);
  await project.regrade();
  expect(await project.groups()).toEqual(["ade", "b", "cf", "g"]);

  await project.undo(0);
  expect(await project.groups()).toEqual(["a", "b", "cf", "de", "g"]);
});

it("merges one tag's conversations of different days", async () => {
  const tag = { outcome_id: "goal" };
  const project = await projectWith([call("a", 0, OWNER, tag), call("b", 3 * 24 * 60, OWNER, tag)]);
  await project.merge("a", "b");
  await project.regrade();
  expect(await project.groups()).toEqual(["ab"]);
});

it("lets a later choice build on an earlier one, and undoes them in turn", async () => {
  const project = await projectWith([
    call("a", 0, OWNER),
    call("b", 1, OWNER),
    call("c", 9, TERMS),
  ]);
  await project.split("b");
  await project.merge("b", "c");
  expect(await project.groups()).toEqual(["a", "bc"]);

  await expect(project.undo(0)).rejects.toThrow("Undo that first");
  await project.undo(1);
  expect(await project.groups()).toEqual(["a", "b", "c"]);
  await project.undo(0);
  expect(await project.groups()).toEqual(["ab", "c"]);
});

it("refuses what cannot be done, and stores nothing", async () => {
  const project = await projectWith([call("a", 0, OWNER), call("b", 1, OWNER, { user: "lee" })]);
  await expect(project.split("a")).rejects.toThrow("other than its first");
  await expect(project.merge("a", "a")).rejects.toThrow("another conversation");
  await expect(project.merge("a", "b")).rejects.toThrow("one customer and user");
  const unknown = { id: await project.holderOf("a"), otherId: "nonsense", author };
  await expect(mergeConversations(db, project.projectId, unknown)).rejects.toThrow("is gone");
  await expect(undoStitch(db, project.projectId, "nonsense")).rejects.toThrow("undone already");
  expect(await loadStitches(db, project.projectId, {})).toEqual([]);
});

it("forgets erased calls, and holds for as long as both parts have one", async () => {
  const project = await projectWith([
    call("a", 0, OWNER),
    call("b", 1, OWNER),
    call("c", 2, OWNER),
  ]);
  const stored = () => db.select().from(stitches).where(eq(stitches.projectId, project.projectId));
  await project.split("c");
  await project.erase(["a"]);
  expect(await project.groups()).toEqual(["b", "c"]);
  expect(await stored()).toMatchObject([{ firstCallIds: ["b"], secondCallIds: ["c"] }]);
  await project.erase(["b"]);
  expect(await stored()).toEqual([]);
});

it("travels in an export, however often that is imported", async () => {
  const project = await projectWith([
    call("a", 0, OWNER),
    call("b", 1, OWNER),
    call("c", 90, TERMS),
  ]);
  await project.split("b");
  await project.merge("b", "c");
  const bytes = [];
  for await (const line of exportProject(db, project.projectId)) bytes.push(Buffer.from(line));

  const copy = await projectWith([]);
  for (const name of ["first.jsonl", "again.jsonl"]) {
    expect(await importAnyFile(db, copy.projectId, { name, bytes })).toMatchObject({
      rejections: [],
    });
    await grade(db, copy.projectId);
    expect(await copy.groups()).toEqual(["a", "bc"]);
  }
  expect(await loadStitches(db, copy.projectId, {})).toMatchObject([
    { kind: "split", author },
    { kind: "merge", author },
  ]);
});

async function label(projectId: string, id: string, note = "") {
  const [{ revisionId }] = await db.select().from(conversations).where(eq(conversations.id, id));
  await labelRevision(db, projectId, author, revisionId, { result: "resolved", note, flags: [] });
}

it("gives a conversation its address and its label back when a merge is undone", async () => {
  const project = await projectWith([call("a", 0, OWNER), call("b", 60, TERMS)]);
  const id = await project.holderOf("b");
  await label(project.projectId, id);
  await project.merge("a", "b");
  await label(project.projectId, await project.holderOf("a"));
  await project.undo(0);
  expect(await project.groups()).toEqual(["a", "b"]);
  expect(await project.holderOf("b")).toBe(id);
  expect((await loadLabels(db, project.projectId)).map(({ stale }) => stale)).toEqual([
    false,
    true,
  ]);
});

it.each([
  ["keeps", true, ["a", "b"]],
  ["replaces", false, ["ab"]],
])(
  "a regrade %s a grouping that today's method would not make (labelled: %s)",
  async (_, isLabelled, groups) => {
    const project = await projectWith([call("a", 0, OWNER), call("b", 1, OWNER)]);
    await project.split("b");
    await db.delete(stitches).where(eq(stitches.projectId, project.projectId));
    if (isLabelled) await label(project.projectId, await project.holderOf("b"));
    await project.regrade();
    expect(await project.groups()).toEqual(groups);
  },
);
