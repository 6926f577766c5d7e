import { cpSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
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
  cpSync(path.join(template, "files"), copy, { recursive: true });
  renameSync(copy, folder);
}
