import { expectAccessible } from "./support/accessibility";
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
    const read = (path: string) => request.get(path, { headers: bearer(project.key) });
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
