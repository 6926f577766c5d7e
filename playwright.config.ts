import { defineConfig, devices } from "@playwright/test";

// A server that is already running may be `next dev`, which compiles each page on its first visit.
const patience = process.env.E2E_URL ? 4 : 1;

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/global-setup.ts",
  // One server serves every test, and the embedded database has one session.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: patience * 90_000,
  expect: { timeout: patience * 15_000 },
  use: {
    ...devices["Desktop Chrome"],
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: process.env.CHROMIUM_PATH || undefined },
    screenshot: "only-on-failure",
  },
});
