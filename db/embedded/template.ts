import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

/** Where the build leaves a migrated, empty database, since making one takes seconds. */
export const BUILT_TEMPLATE = path.join(import.meta.dirname, "empty-database");

/** Lists the template's folders, because a package leaves out those that are empty. */
export const FOLDER_LIST = "folders.json";

/** The copy gets its name last, so that one that was cut short is never taken for a database. */
export function copyTemplate(template: string, folder: string): void {
  const copy = `${folder}.new`;
  rmSync(copy, { recursive: true, force: true });
  const names: string[] = JSON.parse(readFileSync(path.join(template, FOLDER_LIST), "utf8"));
  for (const name of names) mkdirSync(path.join(copy, name), { recursive: true, mode: 0o700 });
  const files = path.join(template, "files");
  for (const entry of readdirSync(files, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = path.join(entry.parentPath, entry.name);
    // A plain copy would keep the modes of the package, which every account may read.
    writeFileSync(copy + file.slice(files.length), readFileSync(file), { mode: 0o600 });
  }
  renameSync(copy, folder);
}
