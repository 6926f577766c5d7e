import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";

/** Asks the database for its tables, so that a new one is searched too. `where` sees a row as `whole`. */
export async function tablesWhere(db: Database, where: SQL): Promise<string[]> {
  const tables = await db.execute<{ name: string }>(
    sql`select tablename as name from pg_tables where schemaname = 'public'`,
  );
  const found = [];
  for (const { name } of tables) {
    const rows = await db.execute(
      sql`select from ${sql.identifier(name)} as whole where ${where} limit 1`,
    );
    if (rows.length > 0) found.push(name);
  }
  return found.sort();
}

/** The tables that hold the text anywhere, in any column. */
export const tablesHolding = (db: Database, text: string) =>
  tablesWhere(db, sql`whole::text ilike ${`%${text}%`}`);

export async function filesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name));
}

/** The files that hold the word, in any case, by their paths within the folder. */
export async function filesHolding(folder: string, word: string): Promise<string[]> {
  const pattern = new RegExp(word, "i");
  const found = [];
  for (const file of await filesIn(folder)) {
    // The database may have deleted the file since it was listed.
    const text = await readFile(file, "latin1").catch((error) => {
      if (error.code === "ENOENT") return "";
      throw error;
    });
    if (pattern.test(text)) found.push(path.relative(folder, file));
  }
  return found;
}
