import { chromium, expect, type FullConfig } from "@playwright/test";
import { type Account, PASSWORD } from "./accounts";
import { type Product, startProduct } from "./product";

const FIRST_ADMIN: Account = { email: "admin@example.com", password: PASSWORD };

async function createFirstAdmin(product: Product, config: FullConfig): Promise<void> {
  const browser = await chromium.launch(config.projects[0]?.use.launchOptions);
  try {
    const page = await browser.newPage({ baseURL: product.url });
    await page.goto(product.setupPath);
    await page.getByLabel("Email").fill(FIRST_ADMIN.email);
    await page.getByLabel("Password").fill(FIRST_ADMIN.password);
    await page.getByRole("button", { name: "Create account" }).click();
    await expect(page).toHaveURL("/projects/new", { timeout: 60_000 });
  } finally {
    await browser.close();
  }
}

/**
 * Starts the product and describes it in the environment, which the workers inherit. To test a
 * running server instead, set E2E_URL, its admin's E2E_EMAIL and E2E_PASSWORD, and its
 * DATABASE_URL or VALUELOOP_DATA.
 */
export default async function globalSetup(config: FullConfig): Promise<Product["stop"] | null> {
  if (process.env.E2E_URL) return null;

  const product = await startProduct();
  try {
    await createFirstAdmin(product, config);
  } catch (error) {
    await product.stop();
    throw error;
  }
  Object.assign(process.env, {
    E2E_URL: product.url,
    E2E_EMAIL: FIRST_ADMIN.email,
    E2E_PASSWORD: FIRST_ADMIN.password,
    DATABASE_URL: "",
    VALUELOOP_DATA: product.dataFolder,
  });
  return product.stop;
}
