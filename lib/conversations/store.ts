import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import type { Database } from "@/db/client";
import { markTimes, markUncounted } from "@/db/daily-counts";
import {
  type ConversationRow,
  conversationExtracts,
  conversationRedirects,
  conversations,
} from "@/db/schema/conversations";
import { judgeQueue } from "@/db/schema/queues";
import { deleteAnyOf, isAnyOf, upsertMany } from "@/db/sql";

/* Every write to `conversations` is in this file, so that none leaves a day's counts out of date. */

type Column = keyof ConversationRow;
const ALL_COLUMNS = Object.keys(getTableColumns(conversations)) as Column[];

/** Adds rows, or replaces these columns. `before` holds, locked, those that are there. */
export async function saveConversations(
  tx: Database,
  projectId: string,
  rows: readonly (typeof conversations.$inferInsert)[],
  { before, columns = ALL_COLUMNS }: { before: readonly ConversationRow[]; columns?: Column[] },
): Promise<void> {
  await upsertMany(tx, conversations, rows, columns);
  const ids = new Set(rows.map(({ id }) => id));
  const replaced = before.filter(({ id }) => ids.has(id));
  const times = [...rows, ...replaced].map(({ startedAt }) => startedAt);
  await markTimes(tx, projectId, times);
}

/** Makes one change to any number of rows, without reading them. */
export async function updateConversations(
  tx: Database,
  projectId: string,
  where: SQL | undefined,
  changes: Omit<PgUpdateSetSource<typeof conversations>, "startedAt">,
): Promise<void> {
  const inProject = eq(conversations.projectId, projectId);
  // In the order of `lockConversations`.
  const locked = tx
    .select({ id: conversations.id })
    .from(conversations)
    .where(and(inProject, where))
    .orderBy(conversations.id)
    .for("update");
  const update = tx
    .update(conversations)
    .set(changes)
    .where(and(inProject, sql`${conversations.id} = any(array(${locked}))`))
    .returning({ startedAt: conversations.startedAt });
  await markUncounted(tx, projectId, update.getSQL());
}

/** Gives each conversation its own value, by id. A row that has it already is not written. */
export async function setEach<Key extends "intentId" | "persona" | "chance">(
  tx: Database,
  projectId: string,
  key: Key,
  values: ReadonlyMap<string, ConversationRow[Key] | undefined>,
): Promise<void> {
  const column = conversations[key];
  const byId = sql`(select ${JSON.stringify(Object.fromEntries(values))}::text::jsonb)`;
  const value = sql`(${byId} ->> ${conversations.id}::text)::${sql.raw(column.getSQLType())}`;
  const differs = and(
    isAnyOf(conversations.id, [...values.keys()]),
    sql`${column} is distinct from ${value}`,
  );
  await updateConversations(tx, projectId, differs, { [key]: value });
}

async function deleteRows(tx: Database, projectId: string, ids: readonly string[]): Promise<void> {
  const deletion = tx
    .delete(conversations)
    .where(and(eq(conversations.projectId, projectId), isAnyOf(conversations.id, ids)))
    .returning({ startedAt: conversations.startedAt });
  await markUncounted(tx, projectId, deletion.getSQL());
  for (const table of [conversationExtracts, judgeQueue]) {
    await deleteAnyOf(tx, projectId, table, table.conversationId, ids);
  }
}

/** For locked conversations whose calls are all gone. */
export async function deleteConversations(
  tx: Database,
  projectId: string,
  ids: readonly string[],
): Promise<void> {
  await deleteRows(tx, projectId, ids);
  await deleteAnyOf(tx, projectId, conversationRedirects, conversationRedirects.toId, ids);
}

export interface Redirect {
  fromId: string;
  toId: string;
}

/** For locked conversations whose calls have all moved. Their ids go on leading somewhere. */
export async function retireConversations(
  tx: Database,
  projectId: string,
  redirects: readonly Redirect[],
): Promise<void> {
  if (redirects.length === 0) return;
  const fromIds = redirects.map(({ fromId }) => fromId);
  const toIds = redirects.map(({ toId }) => toId);
  await deleteRows(tx, projectId, fromIds);
  await tx.execute(sql`
    update ${conversationRedirects} set to_id = moved.to_id
    from unnest(${sql.param(fromIds)}::uuid[], ${sql.param(toIds)}::uuid[]) as moved (id, to_id)
    where ${conversationRedirects.projectId} = ${projectId} and ${conversationRedirects.toId} = moved.id
  `);
  await tx
    .insert(conversationRedirects)
    .values(redirects.map((redirect) => ({ ...redirect, projectId })));
}
