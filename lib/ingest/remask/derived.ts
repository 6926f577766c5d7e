import { isDeepStrictEqual } from "node:util";
import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { getTableConfig, type PgColumn, type PgTable } from "drizzle-orm/pg-core";
import type { Database } from "@/db/client";
import { imports } from "@/db/schema/calls";
import { conversationRedirects, conversations, revisions } from "@/db/schema/conversations";
import { evalCases, evalResults } from "@/db/schema/evals";
import { graderVersions, grades } from "@/db/schema/grades";
import { judgements, rubricExamples } from "@/db/schema/judge";
import { labels } from "@/db/schema/labels";
import { occurrences, patterns, patternVariants } from "@/db/schema/patterns";
import { drifts, fieldReviews, outputShapes, problemReports } from "@/db/schema/signals";
import { intents, judgedIntents } from "@/db/schema/taxonomy";
import { isAnyOf } from "@/db/sql";
import { Masker, type MaskSettings } from "@/lib/ingest/masks/masker";
import { ATTEMPT_QUOTES, maskQuotes, type TakenValues } from "@/lib/ingest/masks/quotes";
import { reopenConversations } from "@/lib/ingest/reopen";
import type { Step } from "./step";

/** A table with text that was made of calls. */
interface Quoting {
  table: PgTable & { projectId: PgColumn };
  /** The columns, or the keys within them, that hold such text. */
  quotes: readonly string[];
  /** What ties a row to the calls that it may quote. */
  tie?: "revisionId" | "conversationId";
  /** A person wrote these for a run to send or expect, so only secrets are taken out. */
  isWritten?: boolean;
}

const OF_THE_JUDGE = ["reason", "text", "missing", "intent"];
const EXPECTED = ["contains", "excludes"];

/** Search terms, signals and daily counts are not here, since settling makes them anew. */
export const QUOTING_TABLES: Quoting[] = [
  { table: grades, quotes: [...OF_THE_JUDGE, "quote", "note"], tie: "revisionId" },
  { table: judgements, quotes: [...OF_THE_JUDGE, "notes", "faultDetail"], tie: "revisionId" },
  { table: labels, quotes: ["note"], tie: "revisionId" },
  { table: rubricExamples, quotes: ["note"], tie: "revisionId" },
  { table: graderVersions, quotes: ["note"] },
  {
    table: evalCases,
    quotes: ["ask", "arguments", ...EXPECTED],
    tie: "revisionId",
    isWritten: true,
  },
  { table: evalResults, quotes: EXPECTED, isWritten: true },
  { table: evalResults, quotes: ATTEMPT_QUOTES },
  { table: occurrences, quotes: ["wording", "subject"], tie: "conversationId" },
  { table: patterns, quotes: ["server", "customTitle"] },
  { table: patternVariants, quotes: ["tool"] },
  { table: judgedIntents, quotes: ["outcome", "name"], tie: "conversationId" },
  { table: intents, quotes: ["outcome", "name", "match"] },
  { table: outputShapes, quotes: ["fields"] },
  { table: drifts, quotes: ["field"] },
  { table: fieldReviews, quotes: ["field", "explanation"] },
  { table: problemReports, quotes: ["tool", "note"] },
  { table: imports, quotes: ["unknownStatuses", "reason", "failure"] },
];

const BATCH_ROWS = 500;

type Row = Record<string, unknown>;

/** The columns of the primary key after the project, each with its name in a row. */
function keyOf({ table }: Quoting): [string, PgColumn][] {
  const columns = getTableColumns(table);
  const key = getTableConfig(table).primaryKeys.flatMap((each) => each.columns);
  return key.slice(1).flatMap(({ name }) => (columns[name] ? [[name, columns[name]]] : []));
}

/** Masks rows in place. Their ids stay, since these name the calls that they were made of. */
async function maskRows(
  tx: Database,
  projectId: string,
  quoting: Quoting,
  rows: readonly Row[],
  { masks, takenFor }: { masks: MaskSettings; takenFor?(row: Row): TakenValues | undefined },
): Promise<void> {
  const { table, quotes, isWritten } = quoting;
  const masker = new Masker(isWritten ? { ...masks, maskPersonal: false, fields: [] } : masks);
  const regraded: string[] = [];

  for (const row of rows) {
    const taken = takenFor?.(row);
    const masked = maskQuotes(row, quotes, (text, key) => {
      const known = taken?.maskIn(text) ?? text;
      return isWritten ? masker.textUnder(key, known) : masker.text(known);
    });
    const changes = Object.entries(masked).filter(
      ([name, now]) => !isDeepStrictEqual(now, row[name]),
    );
    if (changes.length === 0) continue;
    const isIt = keyOf(quoting).map(([name, column]) => eq(column, row[name]));
    await tx
      .update(table)
      .set(Object.fromEntries(changes))
      .where(and(eq(table.projectId, projectId), ...isIt));
    if (table === grades) regraded.push(String(row.revisionId));
  }
  // A conversation is searched by the words of its grade.
  if (regraded.length > 0)
    await reopenConversations(tx, projectId, isAnyOf(conversations.revisionId, regraded));
}

/** Finds what gives itself away, whichever call it came from. */
export function sweep(quoting: Quoting): Step {
  const { table } = quoting;
  const key = keyOf(quoting);
  const columns = key.map(([, column]) => column);
  return async (tx, { projectId, after }, masks) => {
    const isLeft: SQL | undefined = after ? sql`${columns} > ${after}` : undefined;
    const rows: Row[] = await tx
      .select()
      .from(table)
      .where(and(eq(table.projectId, projectId), isLeft))
      .orderBy(...columns)
      .limit(BATCH_ROWS);
    await maskRows(tx, projectId, quoting, rows, { masks });
    const last = rows[BATCH_ROWS - 1];
    return { after: last ? key.map(([name]) => String(last[name])) : null };
  };
}

/** By the id of each revision that these conversations have had, and by their own. */
async function byAnyTie(tx: Database, projectId: string, taken: ReadonlyMap<string, TakenValues>) {
  const { fromId, toId } = conversationRedirects;
  const redirects = await tx
    .select({ fromId, toId })
    .from(conversationRedirects)
    .where(and(eq(conversationRedirects.projectId, projectId), isAnyOf(toId, [...taken.keys()])));
  const byConversation = new Map<string, TakenValues | undefined>(taken);
  for (const redirect of redirects) byConversation.set(redirect.fromId, taken.get(redirect.toId));

  const held = await tx
    .select({ id: revisions.id, conversationId: revisions.conversationId })
    .from(revisions)
    .where(
      and(
        eq(revisions.projectId, projectId),
        isAnyOf(revisions.conversationId, [...byConversation.keys()]),
      ),
    );
  return {
    conversationId: byConversation,
    revisionId: new Map(
      held.map(({ id, conversationId }) => [id, byConversation.get(conversationId)]),
    ),
  };
}

/** Takes the values that have just left these conversations' calls out of what quotes them. */
export async function maskQuotesOf(
  tx: Database,
  projectId: string,
  taken: ReadonlyMap<string, TakenValues>,
  masks: MaskSettings,
): Promise<void> {
  const byTie = await byAnyTie(tx, projectId, taken);
  for (const quoting of QUOTING_TABLES) {
    const { table, tie } = quoting;
    const column = tie && getTableColumns(table)[tie];
    if (!tie || !column) continue;
    const rows: Row[] = await tx
      .select()
      .from(table)
      .where(and(eq(table.projectId, projectId), isAnyOf(column, [...byTie[tie].keys()])));
    const takenFor = (row: Row) => byTie[tie].get(String(row[tie]));
    await maskRows(tx, projectId, quoting, rows, { masks, takenFor });
  }
}
