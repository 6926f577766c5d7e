import { aReply, startJudgeServer } from "@/test/judge-provider";
import { openQuestions } from "@/test/judged-traffic";
import { expect, expectAccessible, test } from "./support/fixtures";
import { firstProject, withOwnProduct } from "./support/own-product";
import { open } from "./support/screens";

test("without a judge, Settings says how to set one", async ({ page, project }) => {
  await open(page, `${project.path}/settings/judge`);
  await expect(page.getByText("VALUELOOP_JUDGE_PROVIDER=anthropic")).toBeVisible();
  await expectAccessible(page);
});

test("an admin tests the judge, promotes a version and backfills", async ({ stranger: page }) => {
  test.slow();
  const provider = await startJudgeServer();
  provider.respond = ({ system }) =>
    aReply(system.includes("Be strict") ? "missing_data" : "resolved");

  await withOwnProduct(page, { variables: provider.variables() }, async (product) => {
    const address = await firstProject(page, product, openQuestions(3));
    await expect.poll(() => provider.requests.length, { timeout: 60_000 }).toBe(3);
    await open(page, `${address}/settings/judge`);
    await page.getByRole("button", { name: "Test the judge" }).click();
    await expect(page.getByText(/graded a made-up conversation as “Resolved”/)).toBeVisible();
    await expect(page.getByText("The judge works.")).toBeVisible();
    await expectAccessible(page);

    await page.getByLabel("Input price").fill("3");
    await page.getByLabel("Output price").fill("15");
    await page.getByRole("button", { name: "Save limits" }).click();
    await expect(page.getByRole("row", { name: /Today/ })).toContainText("$0.02");

    await page.getByLabel("Guidance").fill("Be strict.");
    await page.getByRole("button", { name: "Make a candidate" }).click();
    const version = page.getByRole("listitem").filter({ hasText: "Be strict." });
    await version.getByRole("button", { name: "Promote" }).click();
    await expect(version).toContainText("Live");

    await page.getByRole("button", { name: "See what it costs" }).click();
    await expect(page.getByRole("dialog")).toContainText(/3 conversations: about [\d,]+ tokens/);
    await page.getByRole("button", { name: "Start", exact: true }).click();
    await expect(async () => {
      await open(page, `${address}/conversations?result=missing_data`);
      await expect(page.getByText("The test server says missing_data.")).toHaveCount(3, {
        timeout: 1_000,
      });
    }).toPass();
  }).finally(provider.close);
});
