import { cpSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { sql } from "drizzle-orm";
import { FOLDER_LIST } from "@/db/embedded/template";
import { openDatabase } from "@/lib/runtime/open-database";

/** Writes the template that a new embedded database is copied from. It holds no row of ours but the migrations. */
export async function writeEmptyDatabase(template: string): Promise<void> {
  const data = mkdtempSync(path.join(tmpdir(), "valueloop-"));
  try {
    const { db, close } = await openDatabase({ VALUELOOP_DATA: data }, { isDurable: false });
    // PostgreSQL's own templates are two thirds of the files, and nothing is ever made from them.
    await db.execute(sql`update pg_database set datistemplate = false`);
    await db.execute(sql`drop database template0`);
    await db.execute(sql`drop database template1`);
    await close();

    const files = path.join(template, "files");
    cpSync(path.join(data, "database"), files, { recursive: true });
    const names = readdirSync(files, { recursive: true, encoding: "utf8" });
    const folders = names.filter((name) => statSync(path.join(files, name)).isDirectory());
    writeFileSync(path.join(template, FOLDER_LIST), JSON.stringify(folders));
  } finally {
    rmSync(data, { recursive: true, force: true });
  }
}
