// Plain JavaScript with no imports of ours: on a fresh clone, nothing else can run yet.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** @type {(file: string) => { version: string, dependencies: object, devDependencies: object }} */
const readManifest = (file) => JSON.parse(readFileSync(file, "utf8"));

/** @type {(dependency: [name: string, version: string]) => boolean} */
function isInstalled([name, version]) {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(manifest) && readManifest(manifest).version === version;
}

const { dependencies, devDependencies } = readManifest("package.json");
if (!Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.error("Installing dependencies…");
  // The flags undo what a global install from git passes down.
  const flags = ["--global=false", "--prefix=.", "--include=dev", "--ignore-scripts"];
  execFileSync("npm", ["ci", ...flags], { stdio: ["ignore", process.stderr, process.stderr] });
}
