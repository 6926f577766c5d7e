import { createReadStream, existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { conversations } from "@/db/schema/conversations";
import { grades } from "@/db/schema/grades";
import { ensureProject } from "@/lib/access/projects";
import { itsGrade } from "@/lib/conversations/standing-sql";
import { storeCatalogues } from "@/lib/ingest/catalogues";
import { importFile } from "@/lib/ingest/import-file";
import type { Verdict } from "@/lib/model/results";
import { catchUp } from "@/lib/pipeline/catch-up";
import { decodeJson } from "@/lib/readers/decode";
import { groupBy } from "@/lib/util/collections";

/** A conversation as the pipeline left it. */
export interface Found {
  outcomeId: string | null;
  callIds: string[];
  verdict: Verdict;
  rule: string | null;
}

/** Imports and grades a source in a project of its own, and returns the project's id. */
export async function runSource(
  db: Database,
  { name, folder }: { name: string; folder: string },
): Promise<string> {
  const project = await ensureProject(db, name);
  const tools = path.join(folder, "tools.json");
  if (existsSync(tools)) await storeCatalogues(db, project.id, decodeJson(await readFile(tools)));

  const bytes = createReadStream(path.join(folder, "calls.jsonl"));
  await importFile(db, project.id, { name: "calls.jsonl", bytes });
  await catchUp(db, project.id);
  return project.id;
}

export async function loadFound(db: Database, projectId: string): Promise<Found[]> {
  const stored = await db
    .select({ id: calls.id, conversationId: calls.conversationId })
    .from(calls)
    .where(eq(calls.projectId, projectId));
  const rows = await db
    .select({
      id: conversations.id,
      outcomeId: conversations.outcomeId,
      verdict: conversations.verdict,
      rule: grades.rule,
    })
    .from(conversations)
    .leftJoin(grades, itsGrade)
    .where(eq(conversations.projectId, projectId));

  const members = groupBy(stored, (call) => call.conversationId);
  return rows.map(({ id, ...row }) => ({
    ...row,
    callIds: members.get(id)?.map((call) => call.id) ?? [],
  }));
}
