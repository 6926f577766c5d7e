import { expectAccessible } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { open } from "./support/screens";
import { bearer } from "./support/test-project";

test("privacy is set, a customer is erased, and both are in the audit log", async ({
  page,
  project,
  request,
}) => {
  const read = async (path: string) =>
    (await request.get(path, { headers: bearer(project.key) })).text();
  await open(page, `${project.path}/settings/privacy`);
  await page.getByLabel("Mask personal data").check();
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText("Saved.")).toBeVisible();

  await project.send(
    ["acme", "globex"].map((customer) => ({
      tool: "search",
      customer,
      user_query: "Find kim@example.com",
    })),
  );
  expect(await read("/api/v1/conversations")).toContain("Find [email-");

  await page.getByLabel("Customer").fill("acme");
  await page.getByLabel("I understand").check();
  await page.getByRole("button", { name: "Erase" }).click();
  await expect(page.getByText("Erased.")).toBeVisible();
  await expectAccessible(page);
  expect(await read("/api/metrics")).toContain(`valueloop_calls{project="${project.slug}"} 1\n`);

  await page.getByRole("link", { name: "Audit log" }).click();
  const log = page.getByRole("list", { name: "Audit log" });
  await expect(log).toContainText(/Erased 1 call of a customer.*"maskPersonal":true/);
  await expect(log).not.toContainText("acme");
});
