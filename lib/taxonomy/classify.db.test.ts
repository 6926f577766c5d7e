import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { conversations } from "@/db/schema/conversations";
import { queueRegrade } from "@/lib/conversations/due-threads";
import { ensureLiveVersion } from "@/lib/judge/versions";
import { NO_MATCH, type TaxonomyEdit } from "@/lib/model/taxonomy";
import { refileBatch } from "@/lib/pipeline/refile";
import { takeBatch } from "@/lib/pipeline/take-batch";
import { wrapUp } from "@/lib/pipeline/wrap-up";
import { testDatabase, testProject } from "@/test/database";
import { CRM, callsOf, type Errand, ISSUE_TRACKER, jobsOf, pathsOf } from "@/test/taxonomy-traffic";
import { grade, ingest, ingestAndGrade } from "@/test/traffic";
import { loadTaxonomyOverview } from "./editing/load-overview";
import { previewEdit } from "./editing/preview-edit";
import { saveEdit } from "./editing/save-edit";
import { growOver } from "./grow-over";
import { recordIntentProposal } from "./judged-intents";
import { EMPTY_TAXONOMY, pathOf } from "./taxonomy";
import { loadTaxonomy } from "./taxonomy-store";

const { db } = await testDatabase();

async function projectWith(errands: Errand[], user?: string) {
  const { id } = await testProject(db);
  await ingestAndGrade(db, id, callsOf(errands, { user }));
  const overview = () => loadTaxonomyOverview(db, id);
  const rows = () =>
    db
      .select()
      .from(conversations)
      .where(eq(conversations.projectId, id))
      .orderBy(conversations.startedAt);
  return {
    id,
    overview,
    rows,
    async paths() {
      const { intents } = await overview();
      return (await rows()).map((row) => pathOf(intents.find((each) => each.id === row.intentId)));
    },
    async intentId(name: string) {
      return (await overview()).intents.find((each) => each.name === name)?.id ?? "";
    },
    async edit(edit: TaxonomyEdit) {
      await saveEdit(db, id, edit);
      await grade(db, id);
    },
  };
}

describe("classifying", () => {
  test("stores what the pure rules give", async () => {
    const project = await projectWith(CRM);
    expect(await project.paths()).toEqual(pathsOf(growOver(EMPTY_TAXONOMY, jobsOf(CRM)), CRM));
    expect(await project.overview()).toMatchObject({ total: 12, unclassified: 0, due: 0 });
  });

  test("reads a small project twice, however many rounds its taxonomy takes", async () => {
    const { id } = await testProject(db);
    await ingest(db, id, callsOf(ISSUE_TRACKER));
    await ensureLiveVersion(db, id);
    const steps = [];
    for (const step of [takeBatch, wrapUp, refileBatch, wrapUp, refileBatch, takeBatch]) {
      steps.push(await step(db, id));
    }
    expect(steps).toEqual([true, true, true, true, false, false]);
    const { version } = await loadTaxonomy(db, id);
    expect(version).toBe(growOver(EMPTY_TAXONOMY, jobsOf(ISSUE_TRACKER)).version);
    expect(version - EMPTY_TAXONOMY.version).toBeGreaterThan(1);
  });

  test("changes the persona of a user's past conversations when their work changes", async () => {
    const project = await projectWith([["Show ENG-1", "get_issue"]], "ada");
    const personas = async () => (await project.rows()).map(({ persona }) => persona);
    expect(await personas()).toEqual(["discovers"]);

    const filing: Errand = ["File a bug", "create_issue"];
    await ingestAndGrade(
      db,
      project.id,
      callsOf([filing, filing], { user: "ada", batch: "later" }),
    );
    expect(await personas()).toEqual(["builds", "builds", "builds"]);
  });
});

describe("an edit", () => {
  test("moves exactly what its preview showed, and the preview moves nothing", async () => {
    const project = await projectWith(ISSUE_TRACKER);
    const before = await project.paths();
    const draft = { outcome: "Support", name: "Bugs", match: { ...NO_MATCH, phrases: ["bug"] } };

    const preview = await previewEdit(db, project.id, { kind: "add", draft });
    expect(preview.moves).toMatchObject([
      { from: "Create › Create an issue", to: "Support › Bugs", count: 1 },
      { from: "Discover › Find issues", to: "Support › Bugs", count: 1 },
    ]);
    expect(await project.paths()).toEqual(before);

    await project.edit({ kind: "add", draft });
    expect(await project.paths()).toEqual(
      before.with(0, "Support › Bugs").with(6, "Support › Bugs"),
    );
  });

  test("is previewed with the intents that displaced conversations would earn", async () => {
    const project = await projectWith(Array(3).fill(["Who owns orders?", "search_assets"]));
    const id = await project.intentId("Find an owner");
    const draft = { outcome: "Consume", name: "Find an owner", match: NO_MATCH };
    const { moves } = await previewEdit(db, project.id, { kind: "update", id, draft });
    expect(moves).toMatchObject([{ to: "Discover › Find assets", count: 3 }]);

    await project.edit({ kind: "update", id, draft });
    expect(await project.paths()).toEqual(Array(3).fill("Discover › Find assets"));
  });

  test("leaves no conversation on a lost intent, even before the worker runs", async () => {
    const project = await projectWith(ISSUE_TRACKER);
    const id = await project.intentId("Create an issue");
    const intoId = await project.intentId("Update an issue");

    await saveEdit(db, project.id, { kind: "merge", id, intoId });
    expect((await project.overview()).intents[0]).toMatchObject({ id: intoId, count: 5 });
    await saveEdit(db, project.id, { kind: "delete", id: intoId });
    expect(await project.overview()).toMatchObject({ unclassified: 5, due: 13 });
  });

  test("cannot reach another project's intent", async () => {
    const id = await (await projectWith(CRM)).intentId("Find deals");
    const other = await testProject(db);
    await expect(saveEdit(db, other.id, { kind: "delete", id })).rejects.toThrow(
      "no longer exists",
    );
  });
});

describe("a proposal", () => {
  test("comes from asks that recur after an edit, and goes for good when dismissed", async () => {
    const project = await projectWith(CRM);
    await project.edit({ kind: "rename-outcome", outcome: "Maintain", name: "Tidy" });
    const asks: Errand[] = Array(3).fill(["Archive the old deals", "crm_query_deals"]);
    await ingestAndGrade(db, project.id, callsOf(asks, { batch: "later" }));

    const { proposals } = await project.overview();
    expect(proposals).toMatchObject([{ outcome: "Tidy", name: "Archive deals", count: 3 }]);
    expect(proposals[0]?.examples[0]?.ask).toBe("Archive the old deals");

    await project.edit({ kind: "dismiss", proposalKey: proposals[0]?.key ?? "" });
    await ingestAndGrade(db, project.id, callsOf(asks, { batch: "last" }));
    expect((await project.overview()).proposals).toEqual([]);
  });

  test("from the judge counts a conversation once, and takes it when accepted", async () => {
    const project = await projectWith(Array(3).fill(["Show ENG-1", "get_issue"]));
    const [first = "", second = ""] = (await project.rows()).map(({ id }) => id);
    await recordIntentProposal(db, project.id, first, { name: "Something else" });
    await recordIntentProposal(db, project.id, first, { name: "Prepare a stand-up\0" });
    await recordIntentProposal(db, project.id, second, { name: "Prepare stand-ups" });

    const { proposals } = await project.overview();
    expect(proposals).toMatchObject([{ source: "judge", outcome: "Other", count: 2 }]);
    expect(proposals[0]?.examples).toHaveLength(2);

    const draft = { outcome: "Plan", name: "Catch up", match: NO_MATCH };
    await project.edit({ kind: "add", draft, proposalKey: proposals[0]?.key });
    const expected = ["Plan › Catch up", "Plan › Catch up", "Consume › Look up an issue"];
    expect(await project.paths()).toEqual(expected);
    expect((await project.overview()).proposals).toEqual([]);
  });

  test("that names a grown intent fills a gap, and overrules no match", async () => {
    const project = await projectWith([
      [null, "get_issue"],
      [null, "add_comment"],
      [null, "route"],
    ]);
    for (const { id } of await project.rows()) {
      await recordIntentProposal(db, project.id, id, { name: "Add a comment" });
    }
    await queueRegrade(db, project.id, undefined);
    await grade(db, project.id);
    const comment = "Create › Add a comment";
    expect(await project.paths()).toEqual(["Consume › Look up an issue", comment, comment]);
  });
});
