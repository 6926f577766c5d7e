import { cpSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";

export async function bundleCli(folder: string): Promise<void> {
  await build({
    entryPoints: { main: "cli/main.ts", "web-main": "cli/serve/web-main.ts" },
    outdir: folder,
    bundle: true,
    platform: "node",
    target: "node20",
    format: "esm",
    // Otherwise each pattern with \p in it is built anew every time that it is run.
    supported: { "regexp-unicode-property-escapes": true },
    // It loads its WebAssembly from files beside its own.
    external: ["@electric-sql/pglite"],
    // The CommonJS packages in the bundle call require for Node's modules.
    banner: {
      js: 'const require = (await import("node:module")).createRequire(import.meta.url);',
    },
  });
  cpSync("db/migrations", path.join(folder, "migrations"), {
    recursive: true,
    filter: (file) => !file.endsWith("_snapshot.json"),
  });
}
