import { NO_ANSWER, orderLookUps } from "@/test/stock-traffic";
import { expect, expectAccessible, test } from "./support/fixtures";

const REGRADED = { timeout: 30_000 };

test.beforeEach(async ({ page, project }) => {
  await project.send([
    ...orderLookUps([1, 2, 3], (id) => `<b>${NO_ANSWER(id)}</b>`),
    ...orderLookUps([4], (id) => ({ id, status: "shipped" })),
  ]);
  // A tool's figures are counted after its conversations have been graded.
  await expect(async () => {
    await page.goto(`${project.path}/tools/health?tool=get_order`);
    await expect(page.getByText("3 replies are unclear.")).toBeVisible({ timeout: 2_000 });
  }).toPass({ timeout: 60_000 });
});

test("one click says what a stock reply means, and every figure follows", async ({
  page,
  project,
}) => {
  const replies = page.getByRole("list", { name: "Stock replies" });
  await expect(replies).toContainText("<b>Zu … liegt derzeit nichts vor</b>");
  await expectAccessible(page);

  await replies.getByRole("button", { name: "Error" }).click();
  await expect(replies.getByRole("button", { pressed: true })).toHaveText("Error");
  await expect(page.getByText("3 of 3 errors came under a clean status.")).toBeVisible(REGRADED);
  await expectAccessible(page);

  await page.goto(project.path);
  await expect(page.getByText("100% as reported")).toBeVisible();
  await expect(page.getByText("25% by what they gave")).toBeVisible();
  await page.getByRole("link", { name: /3 gave an error/ }).click();
  await expect(page.getByRole("row").filter({ hasText: "failed on the server" })).toHaveCount(3);
});

test("a viewer sees the replies, and has no say", async ({ project, signedInAs }) => {
  const { page } = await signedInAs("viewer");
  await page.goto(`${project.path}/tools/health?tool=get_order`);
  const replies = page.getByRole("list", { name: "Stock replies" });
  await expect(replies).toContainText("3 calls, with 3 sets of arguments");
  await expect(replies.getByRole("button")).toHaveCount(0);
});
