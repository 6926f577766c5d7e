import { expect, type Page } from "@playwright/test";
import { PASSWORD } from "./accounts";
import { type Product, startProduct } from "./product";

export const FIRST_ADMIN = { email: "admin@example.com", password: PASSWORD };

export async function createFirstAdmin(page: Page, product: Product): Promise<void> {
  await page.goto(product.url + product.setupPath);
  await page.getByLabel("Email").fill(FIRST_ADMIN.email);
  await page.getByLabel("Password").fill(FIRST_ADMIN.password);
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page).toHaveURL(/\/projects\//, { timeout: 60_000 });
}

/** For a test that needs settings of its own: a second server, with `page` signed in to it. */
export async function withOwnProduct(
  page: Page,
  { variables = {}, flags = [] }: { variables?: Record<string, string>; flags?: string[] },
  use: (product: Product) => Promise<void>,
): Promise<void> {
  const product = await startProduct(variables, flags);
  try {
    await createFirstAdmin(page, product);
    await use(product);
  } finally {
    await product.stop();
  }
}

/** Creates the project "Main" and uploads the calls. Returns the address of its Overview. */
export async function firstProject(page: Page, { url }: Product, records: object[]) {
  await page.getByLabel("Name").fill("Main");
  await page.getByRole("button", { name: "Create project" }).click();
  const address = `${url}/projects/main`;
  await expect(page).toHaveURL(address);
  const upload = `${address}/import/upload?name=calls.json`;
  await expect(await page.request.post(upload, { data: records })).toBeOK();
  return address;
}
