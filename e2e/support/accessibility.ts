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
  // Otherwise axe opens a second page, which only frames need, and describes all that passed.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  const problems = violations.flatMap((violation) =>
    violation.nodes.map((node) => `${violation.id} at ${node.target}: ${node.failureSummary}`),
  );
  expect(problems).toEqual([]);
}
