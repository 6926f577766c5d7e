import { listPatterns } from "@/lib/fixes/list-patterns";
import { range, timeout } from "@/test/pattern-traffic";
import { expect, test } from "./support/fixtures";
import { PATIENCE } from "./support/installation";
import { open, rowsOf } from "./support/screens";

test("a failed conversation leads to its pattern, whose edits are audited", async ({
  db,
  page,
  project,
}) => {
  await project.send(range(0, 6).flatMap(timeout));
  const found = async () => (await listPatterns(db, project)).rows;
  await expect.poll(found, PATIENCE).toMatchObject([{ failed: 6 }]);
  const [{ id, title }] = await found();

  await open(page, `${project.path}/conversations`);
  await rowsOf(page, "Conversations").first().getByRole("link").click();
  await page.getByRole("link", { name: "Patterns behind such failures" }).click();
  await expect(rowsOf(page, "Patterns")).toContainText("for Engineering");
  await rowsOf(page, "Patterns").getByRole("link", { name: title }).click();

  await page.getByRole("button", { name: "Edit", exact: true }).click();
  await page.getByRole("dialog").getByLabel("Title").fill("Lineage is slow");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Lineage is slow");
  await page.getByRole("button", { name: "Mark expected" }).click();
  await expect(page.getByText("Expected", { exact: true })).toBeVisible();

  await page.goto(`${project.path}/settings/audit`);
  const log = page.getByRole("list", { name: "Audit log" });
  await expect(log).toContainText(`Edited the pattern ${id}`);
  await expect(log).toContainText(`Marked the pattern ${id} as expected`);
  await expect(log).not.toContainText(title);
});
