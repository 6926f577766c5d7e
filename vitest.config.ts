import { defineConfig } from "vitest/config";

const DATABASE_TESTS = "**/*.db.test.ts";
const NOT_SOURCE = ["**/node_modules/**", "dist/**", ".next/**"];

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    env: { VALUELOOP_LOG_LEVEL: "silent" },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["**/*.test.{ts,tsx}"],
          exclude: [...NOT_SOURCE, DATABASE_TESTS],
        },
      },
      { extends: true, test: { name: "database", include: [DATABASE_TESTS], exclude: NOT_SOURCE } },
    ],
  },
});
