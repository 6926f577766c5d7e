import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Fails on any violation that axe finds in the page as it stands. */
export async function expectAccessible(page: Page): Promise<void> {
  // The title streams in after the body, and text that is still fading in has too little contrast.
  await expect(page).toHaveTitle(/./);
  await page.waitForFunction(() =>
    document.getAnimations().every((animation) => {
      const endless = animation.effect?.getTiming().iterations === Number.POSITIVE_INFINITY;
      return endless || animation.playState !== "running";
    }),
  );
  const { violations } = await new AxeBuilder({ page }).analyze();
  const problems = violations.flatMap((violation) =>
    violation.nodes.map((node) => `${violation.id} at ${node.target}: ${node.failureSummary}`),
  );
  expect(problems).toEqual([]);
}
