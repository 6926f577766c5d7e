import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { filesHolding } from "@/test/search-database";
import { createMint } from "@/test/secret-forms";
import { expectAccessible } from "./support/accessibility";
import { valueloop } from "./support/cli";
import { expect, test } from "./support/fixtures";
import { expectNoSidewaysScroll, open, PHONE } from "./support/screens";
import { bearer } from "./support/test-project";

test("a field is previewed, never stored again, and taken out of earlier calls", async ({
  page,
  project,
  request,
}) => {
  const pay = (salary: number) => ({
    tool: "get_employee",
    outcome_id: "pay",
    user_query: "What does Ana earn?",
    response: { content: [{ type: "text", text: JSON.stringify({ name: "Ana", salary }) }] },
  });
  async function stored(): Promise<string> {
    const read = (url: string) => request.get(url, { headers: bearer(project.key) });
    const list = await (await read("/api/v1/conversations")).text();
    const [, id] = /"id":"([^"]+)"/.exec(list) ?? [];
    return (await read(`/api/v1/conversations/${id}`)).text();
  }
  await project.send([pay(851234)]);
  await open(page, `${project.path}/settings/privacy`);

  const fields = page.getByLabel("Fields", { exact: true });
  const preview = page.getByRole("button", { name: "Preview on recent calls" });
  await fields.fill("employee..salary");
  await preview.click();
  await expect(page.getByText('"employee..salary" is no key or path.')).toBeVisible();
  await fields.fill("salary\ndate_of_brith");
  await preview.press("Enter");
  await expect(page.getByRole("list", { name: "Preview" }).getByRole("listitem")).toHaveText([
    /salary is in 1 of the latest 1 call, to get_employee.*851234/,
    /date_of_brith is not in the latest 1 call/,
  ]);
  await page.getByRole("button", { name: "Save fields" }).click();
  await expect(page.getByText("Fields saved.")).toBeVisible();
  await expectAccessible(page);

  await project.send([pay(917654)]);
  expect(await stored()).toContain("851234");
  expect(await stored()).not.toContain("917654");

  await page.setViewportSize(PHONE);
  await expectNoSidewaysScroll(page);
  await page.getByRole("button", { name: "Mask stored calls" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Mask" }).click();
  await expect(page.getByText("Masked more in 1 call")).toBeVisible();
  expect(await stored()).toContain("get_employee");
  expect(await stored()).not.toContain("851234");
});

test("remask takes a secret out of a restored backup of the last release, and out of the files", async () => {
  test.slow();
  const password = createMint("released").word(14);
  const folder = await mkdtemp(path.join(tmpdir(), "valueloop-"));
  const file = path.join(folder, "backup.gz");
  const env = { VALUELOOP_DATA: path.join(folder, "data") };
  const backup = await readFile("test/fixtures/released/backup.txt", "utf8");
  await writeFile(file, gzipSync(backup.replaceAll("order A4", `DB_PASS=${password}`)));

  expect(await valueloop(["restore", file], { env })).toMatchObject({ code: 0 });
  expect(await filesHolding(env.VALUELOOP_DATA, password)).not.toEqual([]);
  expect((await valueloop(["remask"], { env })).stdout).toContain("masked more in 1 call.");
  expect(await filesHolding(env.VALUELOOP_DATA, password)).toEqual([]);
  await rm(folder, { recursive: true });
});
