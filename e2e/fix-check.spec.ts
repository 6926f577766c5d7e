import { REPOSITORY, startGitHub } from "@/test/github-server";
import { lineage, minute, range, timeout } from "@/test/pattern-traffic";
import { expectAccessible } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { PATIENCE } from "./support/installation";
import { firstProject, withOwnProduct } from "./support/own-product";
import { open } from "./support/screens";

const crash = (number: number) =>
  lineage(number, { status: 500, response: "Internal server error" });

test("a tracker's fault is shown, and a fix that only changed the error is not verified", async ({
  page,
}) => {
  const github = await startGitHub();
  await withOwnProduct(page, { variables: github.variables }, async (product) => {
    const records = [...range(0, 12).flatMap(timeout), ...range(12, 40).flatMap(crash)];
    const address = await firstProject(page, product, records);
    await open(page, `${address}/settings/integrations`);
    await page.getByRole("button", { name: "Choose the tracker of Engineering" }).click();
    await page.getByLabel("Team or repository").fill(REPOSITORY);
    await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
    await expect(page.getByText(`GitHub, ${REPOSITORY}, by hand`)).toBeVisible();
    await expect(async () => {
      await open(page, `${address}/patterns`);
      await page
        .getByRole("link", { name: "Calls to get_lineage time out" })
        .first()
        .click({ timeout: 2_000 });
    }).toPass(PATIENCE);
    await page.waitForURL(/patterns\/[\da-f-]{36}/);
    const pattern = page.url();

    await test.step("the tracker answers 500, and the ticket is filed at the second try", async () => {
      await page.getByRole("link", { name: "Preview the ticket" }).click();
      github.failNext({ status: 500, body: "Oops" }, ({ method }) => method === "POST");
      await page.getByRole("button", { name: "File in GitHub" }).click();
      await expect(page.getByText("It will be tried again")).toBeVisible();
      await expect(page.getByText("GitHub gave no usable answer (HTTP 500)")).toBeVisible();
      await page.getByRole("button", { name: "Try filing again" }).click();
      await expect(page.getByRole("link", { name: `${REPOSITORY}#1` })).toBeVisible();
    });

    await test.step("a time in the future is refused", async () => {
      await open(page, pattern);
      await page.getByRole("button", { name: "Mark fixed" }).click();
      await page.getByLabel("Deployed at").fill("2162-11-03T12:12");
      await page.getByRole("dialog").getByRole("button", { name: "Mark fixed" }).click();
      await expect(page.getByRole("dialog").getByRole("alert")).toContainText("in the future");
    });

    await test.step("the page names the error that took its place", async () => {
      github.closeIssue(1, "completed", minute(12));
      await open(page, pattern);
      await page.getByRole("button", { name: "Sync now" }).click();
      await expect(page.getByText("In its place:")).toContainText("get_lineage");
      await expect(async () => {
        await open(page, pattern);
        await expect(page.getByText("Ticketed by measurement")).toBeVisible({ timeout: 2_000 });
      }).toPass(PATIENCE);
      await expect(page.getByText("In its place:")).toBeVisible();
      await expectAccessible(page);
    });
  }).finally(github.close);
});
