import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { parse } from "csv-parse/sync";

export const PHONE = { width: 390, height: 844 };

/** Waits for the scripts too: a click or a key before then would be lost. */
export async function open(page: Page, address: string): Promise<void> {
  const status = page.waitForResponse(/\/status$/);
  await page.goto(address);
  await status;
}

export function rowsOf(page: Page, table: string) {
  return page.getByRole("table", { name: table, exact: true }).locator("tbody tr");
}

export async function exportCsv(page: Page): Promise<Record<string, string>[]> {
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export CSV" }).click();
  return parse(await readFile(await (await download).path()), { bom: true, columns: true });
}

export async function expectNoSidewaysScroll(page: Page): Promise<void> {
  const excess = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(excess, page.url()).toBeLessThanOrEqual(0);
}
