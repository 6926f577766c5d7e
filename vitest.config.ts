import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { defineConfig } from "vitest/config";

const FOLDERS = [
  "app",
  "bench",
  "cli",
  "components",
  "db",
  "demo",
  "kits/typescript",
  "lib",
  "scripts",
  "test",
];
const TESTS = "**/*.test.{ts,tsx}";
const NOT_SOURCE = ["**/node_modules/**", "dist/**", ".next/**"];

/** Test files share a process and its modules, except those that replace a part of either. */
const mocking = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => path.join(folder, name)),
)
  .filter((file) => /\.test\.tsx?$/.test(file) && /\bvi\./.test(readFileSync(file, "utf8")))
  .map((file) => file.replace(/[[\]()]/g, "\\$&"));

const resolve = { alias: { "@": import.meta.dirname } };
const common = {
  env: { VALUELOOP_LOG_LEVEL: "silent" },
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

export default defineConfig({
  resolve,
  test: {
    globalSetup: "test/global-setup.ts",
    maxWorkers: "100%",
    projects: [
      {
        resolve,
        test: {
          ...common,
          name: "shared",
          include: [TESTS],
          exclude: [...NOT_SOURCE, ...mocking],
          isolate: false,
        },
      },
      { resolve, test: { ...common, name: "mocking", include: mocking } },
    ],
  },
});
