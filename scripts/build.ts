import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { writeEmptyDatabase } from "./empty-database";
import { packKit } from "./pack-kit";

const SOURCE_FOLDERS = [
  "app",
  "cli",
  "components",
  "db",
  "demo",
  "kits/typescript",
  "kits/python/src",
  "lib",
  "patches",
  "scripts",
];
const SOURCE_FILES = [
  "package.json",
  "package-lock.json",
  "next.config.ts",
  "proxy.ts",
  "tsconfig.json",
];
const STAMP = "dist/sources.sha256";

function hashSources(): string {
  const inFolders = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.includes(".test."))
      .map((entry) => path.join(entry.parentPath, entry.name)),
  );
  const hash = createHash("sha256");
  for (const file of [...SOURCE_FILES, ...inFolders.sort()]) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

function buildWeb(): void {
  execFileSync(process.execPath, ["node_modules/next/dist/bin/next", "build"], {
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
    stdio: ["ignore", process.stderr, process.stderr],
  });
  cpSync(".next/standalone", "dist/web", {
    recursive: true,
    dereference: true,
    // Next copies these, and they would carry a developer's secrets into the package.
    filter: (file) => !path.basename(file).startsWith(".env"),
  });
  cpSync(".next/static", "dist/web/.next/static", { recursive: true });
}

async function buildCli(): Promise<void> {
  await build({
    entryPoints: { main: "cli/main.ts", "web-main": "cli/serve/web-main.ts" },
    outdir: "dist",
    bundle: true,
    platform: "node",
    target: "node20",
    format: "esm",
    // It loads its WebAssembly from files beside its own.
    external: ["@electric-sql/pglite"],
    // The CommonJS packages in the bundle call require for Node's modules.
    banner: {
      js: 'const require = (await import("node:module")).createRequire(import.meta.url);',
    },
  });
  cpSync("db/migrations", "dist/migrations", {
    recursive: true,
    filter: (file) => !file.endsWith("_snapshot.json"),
  });
}

const sources = hashSources();
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== sources) {
  console.error("Building Valueloop…");
  rmSync("dist", { recursive: true, force: true });
  buildWeb();
  await buildCli();
  await writeEmptyDatabase("dist/empty-database");
  await packKit("dist/web/public");
  writeFileSync(STAMP, sources);
}
