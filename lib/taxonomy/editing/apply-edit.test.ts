import { describe, expect, test } from "vitest";
import { type IntentMatch, NO_MATCH, type TaxonomyEdit } from "@/lib/model/taxonomy";
import { growOver } from "@/lib/taxonomy/grow-over";
import { EMPTY_TAXONOMY, type Taxonomy } from "@/lib/taxonomy/taxonomy";
import { type Errand, ISSUE_TRACKER, jobsOf, pathsOf } from "@/test/taxonomy-traffic";
import { applyEdit } from "./apply-edit";
import { parseEdit } from "./parse-edit";

const START = growOver(EMPTY_TAXONOMY, jobsOf(ISSUE_TRACKER));
const COMMENT: Errand = ["Tell them it is fixed", "add_comment"];

function intent(name: string, taxonomy = START) {
  const found = taxonomy.intents.find((each) => each.name === name);
  if (!found) throw new Error(`No intent is named ${name}.`);
  return found;
}

function adding(name: string, match: Partial<IntentMatch> = {}, outcome = "Plan"): TaxonomyEdit {
  return { kind: "add", draft: { name, outcome, match: { ...NO_MATCH, ...match } } };
}

/** Where a conversation is filed once the taxonomy has had the chance to grow for it. */
function pathAfter(taxonomy: Taxonomy, errand: Errand) {
  return pathsOf(growOver(taxonomy, jobsOf([errand])), [errand])[0];
}

describe("an edit", () => {
  const comment = intent("Add a comment");

  test("with a phrase wins over the finishing tool", () => {
    const edited = applyEdit(START, adding("Report a bug", { phrases: ["file bugs"] }));
    expect(pathAfter(edited, ["File a new bug", "create_issue"])).toBe("Plan › Report a bug");
    expect(pathAfter(edited, ["File a task", "create_issue"])).toBe("Create › Create an issue");
  });

  test("takes a tool from the intent that had it", () => {
    const first = applyEdit(START, adding("Answer", { tools: ["add_comment"] }));
    const second = applyEdit(first, adding("Reply", { tools: ["ADD_COMMENT"] }));
    expect(pathAfter(second, COMMENT)).toBe("Plan › Reply");
  });

  test("that renames an intent leaves it to take on like tools", () => {
    const draft = { ...comment, name: "Discuss" };
    const edited = applyEdit(START, { kind: "update", id: comment.id, draft });
    expect(pathAfter(edited, [null, "wiki_add_comment"])).toBe("Create › Discuss");
  });

  test("that renames either of two rivals for a request moves nothing", () => {
    const asked: Errand = ["Change my order", "get_order"];
    const rivals = jobsOf([
      [null, "update_order_items"],
      [null, "update_order_address"],
    ]);
    const taxonomy = growOver(EMPTY_TAXONOMY, rivals);
    const rename = (from: string, name: string) => {
      const renamed = intent(from, taxonomy);
      return applyEdit(taxonomy, { kind: "update", id: renamed.id, draft: { ...renamed, name } });
    };
    expect(pathAfter(rename("Update order items", "Amend"), asked)).toBe(
      "Transact › Update an order address",
    );
    expect(pathAfter(rename("Update an order address", "Ward"), asked)).toBe("Transact › Ward");
  });

  test("that removes a tool is not undone by growth", () => {
    const draft = { ...comment, match: NO_MATCH };
    const edited = applyEdit(START, { kind: "update", id: comment.id, draft });
    expect(pathAfter(edited, COMMENT)).toBeNull();
  });

  test("that merges keeps both matches", () => {
    const intoId = intent("Update an issue").id;
    const edited = applyEdit(START, { kind: "merge", id: comment.id, intoId });
    expect(pathAfter(edited, COMMENT)).toBe("Maintain › Update an issue");
    expect(pathAfter(edited, [null, "update_issue"])).toBe("Maintain › Update an issue");
  });

  test("that deletes holds until the intent is added again", () => {
    const deleted = applyEdit(START, { kind: "delete", id: comment.id });
    expect(pathAfter(deleted, COMMENT)).toBeNull();
    expect(applyEdit(deleted, adding("Add comments")).dismissedKeys).toEqual([]);
  });

  test("that renames an outcome reaches later intents, and classifies nothing again", () => {
    const once = applyEdit(START, { kind: "rename-outcome", outcome: "Create", name: "Make" });
    const twice = applyEdit(once, { kind: "rename-outcome", outcome: "Make", name: "Author" });
    expect(pathAfter(twice, [null, "create_project"])).toBe("Author › Create a project");
    expect(twice.version).toBe(START.version);
  });

  test("files under an existing outcome, whatever the case", () => {
    expect(intent("Triage", applyEdit(START, adding("Triage", {}, "consume"))).outcome).toBe(
      "Consume",
    );
  });

  test.each<[TaxonomyEdit, string]>([
    [adding(" "), "An intent's name needs 1 to 80 characters."],
    [adding("create issues"), "There is already an intent “Create an issue”."],
    [adding("Triage", { requests: ["frobnicate issue"] }), "“frobnicate issue” does not start"],
    [adding("Triage", { phrases: ["???"] }), "The phrase “???” has no words."],
    [{ kind: "delete", id: "gone" }, "That intent no longer exists."],
    [{ kind: "delete-outcome", outcome: "Gone" }, "That outcome no longer exists."],
    [{ kind: "merge", id: comment.id, intoId: comment.id }, "Choose another intent"],
  ])("is refused with its cause (%#)", (edit, message) => {
    expect(() => applyEdit(START, parseEdit(edit))).toThrow(message);
  });
});
