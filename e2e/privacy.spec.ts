import { connect } from "@/db/client";
import { listProjects } from "@/lib/access/projects";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { fileTicket } from "@/lib/integrations/file-ticket";
import { saveRoute } from "@/lib/integrations/routes";
import { parseConfig } from "@/lib/runtime/config";
import { databaseAddress } from "@/lib/runtime/database";
import { REPOSITORY, startGitHub } from "@/test/github-server";
import { filesHolding } from "@/test/search-database";
import { expectAccessible } from "./support/accessibility";
import { valueloop } from "./support/cli";
import { expect, test } from "./support/fixtures";
import { PATIENCE } from "./support/installation";
import { firstProject, withOwnProduct } from "./support/own-product";
import { expectNoSidewaysScroll, open, PHONE } from "./support/screens";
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
  await expect(page.getByRole("region", { name: "Receipt" })).toContainText(
    /Erased 1 call.*Backups/,
  );
  await expectAccessible(page);
  expect(await read("/api/metrics")).toContain(`valueloop_calls{project="${project.slug}"} 1\n`);

  await page.getByRole("link", { name: "Audit log" }).click();
  const log = page.getByRole("list", { name: "Audit log" });
  await expect(log).toContainText(/Erased 1 call of a customer.*"maskPersonal":true/);
  await expect(log).not.toContainText("acme");
});

test("an erasure takes a known answer with it, and its receipt links the ticket", async ({
  page,
}) => {
  test.slow();
  const github = await startGitHub();
  const theirs = { customer: "wombat-co", user_query: "What does wombat owe?" };
  const records = [
    { ...theirs, tool: "get_balance", response: { owed: "7 wombats" } },
    { ...theirs, tool: "get_invoice", status: 500, response: "timed out" },
  ];

  await withOwnProduct(page, { variables: github.variables }, async (product) => {
    const address = await firstProject(page, product, records);
    const { db, close } = connect(databaseAddress({ VALUELOOP_DATA: product.dataFolder }), 1);
    const [project] = await listProjects(db);
    const config = parseConfig(github.variables);
    const route = { owner: "engineering", tracker: "github", target: REPOSITORY };
    await saveRoute(db, project.id, config, { ...route, dailyFromScore: null });
    const patterns = async () => (await listPatterns(db, project)).rows;
    await expect.poll(patterns, PATIENCE).not.toEqual([]);
    const reference = await fileTicket(db, project, config, (await patterns())[0].id, "dana");
    await close();

    await open(page, `${address}/tools/fields?tool=get_balance`);
    await page.getByRole("button", { name: "Review owed" }).click();
    await page.getByLabel("What it means").fill("The debt.");
    await page.getByLabel("I sign off").check();
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByRole("button", { name: "Add a known answer" }).click();
    // With nothing left as it was, only the link to its call can find it.
    await page.getByLabel("Question").fill("How much, wombat?");
    await page.getByLabel("Tool to call").fill("");
    await page.getByLabel("Arguments, as JSON").fill("");
    await page.getByRole("button", { name: "Add", exact: true }).click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await open(page, `${address}/evals`);
    await expect(page.getByText("How much, wombat?")).toBeVisible();

    await open(page, `${address}/settings/privacy`);
    await page.getByLabel("Customer").fill("wombat-co");
    await page.getByLabel("I understand").check();
    await page.getByRole("button", { name: "Erase" }).click();
    const link = page.getByRole("region", { name: "Receipt" }).getByRole("link");
    await expect(link).toHaveText(`GitHub ${reference}`, PATIENCE);
    await expectAccessible(page);
    await page.setViewportSize(PHONE);
    await expectNoSidewaysScroll(page);
    expect(await filesHolding(product.dataFolder, "wombat")).toEqual([]);

    const env = { VALUELOOP_DATA: product.dataFolder };
    const again = await valueloop(["erase", "--customer", "wombat-co"], { env });
    expect(again.stdout).toContain(`${reference} ${await link.getAttribute("href")}`);
  }).finally(github.close);
});
