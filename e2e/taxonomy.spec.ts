import type { Page } from "@playwright/test";
import { callsOf, type Errand, ISSUE_TRACKER } from "@/test/taxonomy-traffic";
import { expect, expectAccessible, test } from "./support/fixtures";
import type { TestProject } from "./support/test-project";

/** The worker looks for work every few seconds. */
const CLASSIFIED = { timeout: 30_000 };

const row = (page: Page, name: string) => page.getByRole("listitem").filter({ hasText: name });
const countOf = (page: Page, name: string) => row(page, name).getByRole("link", { name: /^\d+$/ });

async function openTaxonomy(page: Page, project: TestProject) {
  await page.goto(`${project.path}/settings/taxonomy`);
  await expect(countOf(page, "Create an issue")).toHaveText("3", CLASSIFIED);
  await expect(page.getByText(/^Classifying/)).toBeHidden(CLASSIFIED);
}

async function openDialog(page: Page, name: string) {
  const dialog = page.getByRole("dialog", { name });
  // A click before the page has hydrated does nothing.
  await expect(async () => {
    await page.getByRole("button", { name }).click();
    await expect(dialog).toBeVisible({ timeout: 1000 });
  }).toPass();
  return dialog;
}

test.beforeEach(({ project }) => project.send(callsOf(ISSUE_TRACKER)));

test("a new intent is previewed, and then takes past conversations", async ({ page, project }) => {
  await openTaxonomy(page, project);
  await expectAccessible(page);

  const dialog = await openDialog(page, "Add an intent");
  await dialog.getByLabel("Name").fill("Find issues");
  await dialog.getByLabel("Outcome").fill("Support");
  await expect(dialog.getByRole("alert")).toContainText("There is already an intent");
  await expect(dialog.getByRole("button", { name: "Save" })).toBeDisabled();

  await dialog.getByLabel("Name").fill("Chase <b>bugs</b>");
  await dialog.getByLabel("Phrases").fill("bug");
  await expect(dialog.getByRole("status")).toHaveText("2 of 13 conversations would move.");
  await expect(dialog).toContainText("File a bug about the login page");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();

  await expect(countOf(page, "Chase <b>bugs</b>")).toHaveText("2", CLASSIFIED);
  await countOf(page, "Chase <b>bugs</b>").click();
  await expect(page.getByText("List the open bugs in this sprint")).toBeVisible();
});

test("intents are moved, merged and deleted", async ({ page, project }) => {
  await openTaxonomy(page, project);

  const edit = await openDialog(page, "Edit Add a comment");
  await edit.getByLabel("Name").fill("Discuss");
  await edit.getByLabel("Outcome").fill("Collaborate");
  await edit.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("list", { name: "Collaborate" })).toContainText("Discuss");

  const merge = await openDialog(page, "Merge Update an issue");
  await merge.getByLabel("Merge into").selectOption({ label: "Discuss" });
  await merge.getByRole("button", { name: "Merge" }).click();
  await expect(countOf(page, "Discuss")).toHaveText("3");

  const deletion = await openDialog(page, "Delete the outcome Create");
  await expect(deletion.getByRole("status")).toHaveText("3 of 13 conversations would move.");
  await deletion.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("list", { name: "Create" })).toBeHidden();

  await page.getByRole("link", { name: "Audit log" }).click();
  await expect(page.getByRole("list", { name: "Audit log" })).toContainText(
    /Deleted the outcome “Create”.*Merged the intent “Update an issue” into “Discuss”.*Edited the intent “Add a comment”/,
  );
});

test("recurring asks are proposed, to accept or dismiss", async ({ page, project }) => {
  await openTaxonomy(page, project);
  const rename = await openDialog(page, "Rename the outcome Maintain");
  await rename.getByLabel("Name").fill("Tidy");
  await rename.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("heading", { name: "Tidy" })).toBeVisible();

  const asks: Errand[] = [
    ["Archive the old projects", "list_projects"],
    ["Merge the duplicate issues", "search_issues"],
  ];
  await project.send(callsOf([...asks, ...asks], { batch: "later" }));
  await page.reload();
  const proposals = page.getByRole("list", { name: "Proposals" }).getByRole("listitem");
  await expect(proposals).toHaveCount(2, CLASSIFIED);

  const dismiss = await openDialog(page, "Dismiss Merge issues");
  await dismiss.getByRole("button", { name: "Dismiss" }).click();
  const accept = await openDialog(page, "Accept Archive projects");
  await accept.getByRole("button", { name: "Save" }).click();

  await expect(page.getByText("Nothing to decide.")).toBeVisible();
  await expect(countOf(page, "Archive projects")).toHaveText("2", CLASSIFIED);
});

test("a viewer reads the taxonomy, and has no controls", async ({ project, signedInAs }) => {
  const { page } = await signedInAs("viewer");
  await openTaxonomy(page, project);
  await expect(page.getByRole("button", { name: /^(Add|Edit|Merge|Delete|Rename) / })).toHaveCount(
    0,
  );
});
