import { desc } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import type { EditPreview } from "@/lib/model/taxonomy";
import { growOver } from "@/lib/taxonomy/grow-over";
import { loadJudgedKeys } from "@/lib/taxonomy/judged-intents";
import { loadJobs, settledIds } from "@/lib/taxonomy/load-jobs";
import { loadTaxonomy } from "@/lib/taxonomy/taxonomy-store";
import { applyEdit } from "./apply-edit";
import { movesBetween } from "./moves";
import { parseEdit } from "./parse-edit";

const CONVERSATIONS_TRIED = 2000;

/** What an edit would move among the latest conversations. It stores nothing. */
export async function previewEdit(
  db: Database,
  projectId: string,
  input: unknown,
): Promise<EditPreview> {
  const before = await loadTaxonomy(db, projectId);
  const edited = applyEdit(before, parseEdit(input));

  const total = await db.$count(settledIds(db, projectId).as("settled"));
  const latest = await settledIds(db, projectId)
    .orderBy(desc(conversations.startedAt))
    .limit(CONVERSATIONS_TRIED);
  const ids = latest.map(({ id }) => id);
  const judgedKeys = await loadJudgedKeys(db, projectId, ids);
  const rows = await loadJobs(db, projectId, ids);
  const jobs = rows.map((row) => ({ ...row, judgedKey: judgedKeys.get(row.id) }));

  // Conversations that an edit displaces may earn intents of their own.
  const after = edited.version === before.version ? edited : growOver(edited, jobs, total);
  return { tried: jobs.length, total, moves: movesBetween(before, after, jobs) };
}
