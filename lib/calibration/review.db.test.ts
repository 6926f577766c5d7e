import { beforeEach, describe, expect, test } from "vitest";
import type { Round } from "@/db/schema/labels";
import type { Project } from "@/db/schema/projects";
import { labelDownload } from "@/lib/api/label-download";
import { summarize } from "@/lib/counts/summary";
import { loadCalibration } from "@/lib/screens/calibration/calibration-page";
import { loadCorrectedRate } from "@/lib/screens/calibration/corrected-rate";
import { dealHand } from "@/lib/screens/review/review-item";
import { stringifyJson } from "@/lib/util/json";
import { testDatabase, testProject } from "@/test/database";
import { openQuestions, plainHits } from "@/test/judged-traffic";
import { ingestAndGrade } from "@/test/traffic";
import { answerItem, undoAnswer } from "./answers";
import { importLabelFile } from "./exchange/import-labels";
import { loadLabels } from "./load-labels";
import { labelRevision } from "./picked-labels";
import { claimItems, loadProgress } from "./queue";
import { startRound } from "./rounds";
import { answerSchema } from "./save-label";

const { db } = await testDatabase();
const TRAFFIC = [...plainHits(45), ...openQuestions(15)];
let project: Project;
let round: Round;

beforeEach(async () => {
  project = await testProject(db);
  await ingestAndGrade(db, project.id, TRAFFIC);
  round = await startRound(db, project, { seed: "test" });
});

const saying = (result, note = "") => ({ result, note, flags: [] });

/** Passes what the rules passed, and fails the rest. Returns the items that it labelled. */
async function review(reviewer, count, note = "") {
  const done = [];
  while (done.length < count) {
    const [item] = await claimItems(db, round, reviewer);
    const result = item.stratum === "pass" ? "resolved" : "missing_data";
    await answerItem(db, project.id, reviewer, item, saying(result, note));
    done.push(item);
  }
  return done;
}

describe("the queue", () => {
  test("gives out no grade until the label is in", async () => {
    const hand = stringifyJson(await dealHand(db, round, "a", []));
    expect(hand).not.toMatch(/resolved|undecided|"(pass|stratum|verdict|reason|gradeId)"/);
    const [item] = await claimItems(db, round, "a");
    const { grade } = await answerItem(db, project.id, "a", item, saying("resolved"));
    expect(grade).toMatchObject({ gradedBy: "rules", reason: expect.any(String) });
  });

  test("shows what the reviewer noted on the conversation's page, and nobody else's note", async () => {
    const [{ revisionId, position }] = await claimItems(db, round, "a");
    await labelRevision(db, project.id, "a", revisionId, saying("resolved", "Mine"));
    await labelRevision(db, project.id, "b", revisionId, saying("tool_fault", "Theirs"));
    const { items } = await dealHand(db, round, "a");
    expect(items.find((item) => item.position === position).ownNotes).toEqual(["Mine"]);
  });

  test("keeps a note with NUL or half an emoji in it", async () => {
    const [{ revisionId, position }] = await claimItems(db, round, "a");
    const answer = answerSchema.parse(saying("resolved", "a\0b \ud83d"));
    await labelRevision(db, project.id, "a", revisionId, answer);
    const { items } = await dealHand(db, round, "a");
    expect(items.find((item) => item.position === position).ownNotes).toEqual(["a\uFFFDb \uFFFD"]);
  });

  test("gives two reviewers different items, apart from the overlap", async () => {
    const first = await review("a", 20);
    const second = await review("b", 20);
    const shared = second.filter((item) =>
      first.some(({ position }) => position === item.position),
    );
    expect(shared.map(({ overlap }) => overlap)).toEqual([true, true]);
    expect((await loadCalibration(db, project)).betweenReviewers.pairs).toBe(2);
    expect((await loadCorrectedRate(db, project)).labels).toBe(38);
  });

  test("undo returns the item to its reviewer, and nobody else can answer it", async () => {
    const [item] = await review("a", 1);
    await undoAnswer(db, project.id, "a", item);
    expect(await loadProgress(db, round, "a")).toMatchObject({ mine: 0 });
    expect((await claimItems(db, round, "a"))[0].position).toBe(item.position);
    await expect(answerItem(db, project.id, "b", item, saying(null))).rejects.toThrow(
      "not in your queue",
    );
  });
});

describe("the corrected rate", () => {
  test("appears at 20 labels, weighted by stratum, with no judge", async () => {
    await review("a", 19);
    expect(await loadCorrectedRate(db, project)).toBeNull();
    await review("a", 1);
    expect(await loadCorrectedRate(db, project)).toMatchObject({ rate: 0.75, conversations: 60 });
  });

  test("is given for a slice only by labels within it, and never for later traffic", async () => {
    const timestamp = new Date(Date.now() + 3 * 86_400_000);
    await ingestAndGrade(
      db,
      project.id,
      openQuestions(30, { name: "new", customer: "new", timestamp }),
    );
    await review("a", 20);
    const rateOf = (filters) => loadCorrectedRate(db, project, filters);
    expect(await rateOf({ customer: "acme" })).toMatchObject({
      rate: expect.closeTo(0.75),
      labels: 20,
    });
    expect(await rateOf({ tool: "explain_metric" })).toBeNull();
    expect(await rateOf({ customer: "new" })).toBeNull();
    expect(await rateOf({ from: timestamp.toISOString().slice(0, 10) })).toBeNull();
    expect(await rateOf({ graded_by: "reviewer" })).toBeNull();
  });

  test("counts a label that was changed after the grade as first given, though the change stands", async () => {
    const item = (await review("a", 20)).find(({ stratum }) => stratum === "pass");
    const figures = async () => [
      await loadCorrectedRate(db, project),
      (await loadCalibration(db, project)).agreement,
    ];
    const before = await figures();
    await undoAnswer(db, project.id, "a", item);
    await answerItem(db, project.id, "a", item, saying("tool_fault"));
    expect(await figures()).toEqual(before);
    expect((await summarize(db, project, {})).response).toBe(1);
  });

  test("draws a later round by the grader's own verdicts and the estimate, whatever reviewers said", async () => {
    await review("a", 20);
    expect(round.sizes).toMatchObject({ pass: 45, likely_served: 15, fail: 0, undecided: 0 });
    expect((await startRound(db, project)).sizes).toEqual(round.sizes);
  });

  test("is not moved by labels that were picked by hand or made by a model", async () => {
    const [{ revisionId }] = await review("a", 20);
    const before = await loadCorrectedRate(db, project);
    await labelRevision(db, project.id, "b", revisionId, saying("tool_fault"));
    const byModel = {
      revision_id: revisionId,
      round_id: round.id,
      verdict: "fail",
      source: "model",
    };
    await importLabelFile(db, project.id, Buffer.from(JSON.stringify(byModel)));
    expect(await loadLabels(db, project.id)).toHaveLength(22);
    expect(await loadCorrectedRate(db, project)).toEqual(before);
  });
});

describe("labels in files", () => {
  test.each(["csv", "jsonl"] as const)("%s carries them to another project", async (format) => {
    const note = '=1+1, "quoted"\nand a second line';
    await review("a", 3, note);
    const file = new Uint8Array(await labelDownload(db, project, format).arrayBuffer());
    expect(await importLabelFile(db, project.id, file)).toMatchObject({ added: 0, unchanged: 3 });

    const other = await testProject(db);
    await ingestAndGrade(db, other.id, TRAFFIC);
    expect(await importLabelFile(db, other.id, file)).toMatchObject({ added: 3, rejected: [] });
    expect(await loadLabels(db, other.id)).toMatchObject(
      Array(3).fill({ note, author: "a", source: "person" }),
    );
  });

  test("two who differ are told apart by name, or else the second is refused", async () => {
    const sheet =
      "outcome_id,satisfied,reviewer\nhit-0,yes,ada\nhit-0,no,bob\nhit-1,yes,\nhit-1,no,\n";
    const done = await importLabelFile(db, project.id, Buffer.from(sheet), { source: "person" });
    expect(done).toMatchObject({ added: 3, changed: 0, rejected: [{ line: 5 }] });
    expect((await loadCalibration(db, project, "person")).chosen.counted).toHaveLength(1);
  });

  test("a spreadsheet's bad rows are named, and the rest are kept", async () => {
    const sheet =
      "\uFEFFMy labels\r\nOutcome ID;Verdict\r\nhit-0;Pass\r\n\r\nhit-1;maybe\r\nnope;fail\r\n";
    const done = await importLabelFile(db, project.id, Buffer.from(sheet), { source: "model" });
    expect(done).toMatchObject({ added: 1, rejected: [{ line: 5 }, { line: 6 }] });
  });
});
