import { chromium, type FullConfig } from "@playwright/test";
import { createFirstAdmin, FIRST_ADMIN } from "./own-product";
import { type Product, startProduct } from "./product";

/**
 * Starts the product and describes it in the environment, which the workers inherit. To test a
 * running server instead, set E2E_URL, its admin's E2E_EMAIL and E2E_PASSWORD, and its
 * DATABASE_URL or VALUELOOP_DATA.
 */
export default async function globalSetup(config: FullConfig): Promise<Product["stop"] | null> {
  if (process.env.E2E_URL) return null;

  const browser = await chromium.launch(config.projects[0]?.use.launchOptions);
  const product = await startProduct();
  try {
    await createFirstAdmin(await browser.newPage(), product);
  } catch (error) {
    await product.stop();
    throw error;
  } finally {
    await browser.close();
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
