import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { classifications, userPersonas } from "@/db/schema/taxonomy";
import { isAnyOf, upsertMany } from "@/db/sql";
import type { Persona } from "@/lib/model/personas";
import { groupBy } from "@/lib/util/collections";
import type { ConversationJob } from "./load-jobs";
import { personaOf } from "./persona";

/** A persona follows a user's latest conversations, so that it can change with their work. */
const CONVERSATIONS_WEIGHED = 200;

export interface UserPersona {
  userKey: string;
  persona: Persona;
  /** Their earlier conversations carry another. */
  changed: boolean;
}

type Activity = { userKey: string; activity: Persona; time: number };

async function loadHistory(
  db: Database,
  projectId: string,
  userKeys: string[],
  exceptIds: string[],
): Promise<Activity[]> {
  const rows = await db.execute<Activity>(sql`
    select users.key as "userKey", latest.activity, latest.time
    from unnest(${sql.param(userKeys)}::text[]) as users (key)
    cross join lateral (
      select activity, (extract(epoch from started_at) * 1000)::float8 as time
      from ${classifications}
      where project_id = ${projectId}
        and user_key = users.key
        and conversation_id <> all(${sql.param(exceptIds)}::uuid[])
      order by started_at desc, activity
      limit ${CONVERSATIONS_WEIGHED}
    ) as latest
  `);
  return [...rows];
}

/** The personas that the users of these conversations have, once these are counted too. */
export async function reckonPersonas(
  db: Database,
  projectId: string,
  batch: readonly ConversationJob[],
): Promise<UserPersona[]> {
  const latest = batch.flatMap(({ userKey, job, startedAt }) =>
    userKey === null ? [] : [{ userKey, activity: job.activity, time: startedAt.getTime() }],
  );
  const userKeys = [...new Set(latest.map(({ userKey }) => userKey))];
  const history = await loadHistory(
    db,
    projectId,
    userKeys,
    batch.map(({ id }) => id),
  );
  const stored = await db
    .select()
    .from(userPersonas)
    .where(and(eq(userPersonas.projectId, projectId), isAnyOf(userPersonas.userKey, userKeys)));
  const before = new Map(stored.map(({ userKey, persona }) => [userKey, persona]));

  return [...groupBy([...latest, ...history], ({ userKey }) => userKey)].map(([userKey, all]) => {
    all.sort((a, b) => b.time - a.time || a.activity.localeCompare(b.activity, "en"));
    const persona = personaOf(all.slice(0, CONVERSATIONS_WEIGHED).map(({ activity }) => activity));
    return { userKey, persona, changed: persona !== before.get(userKey) };
  });
}

/** Selects the classified conversations of these users. */
export function heldBy(projectId: string, users: readonly UserPersona[]): SQL {
  const userKeys = users.map(({ userKey }) => userKey);
  return sql`
    select ${classifications.conversationId}
    from ${classifications}
    where ${classifications.projectId} = ${projectId} and ${isAnyOf(classifications.userKey, userKeys)}
  `;
}

/** The caller has locked these users' conversations. */
export async function storePersonas(
  tx: Database,
  projectId: string,
  users: readonly UserPersona[],
): Promise<void> {
  const rows = users.map(({ userKey, persona }) => ({ projectId, userKey, persona }));
  await upsertMany(tx, userPersonas, rows, ["persona"]);
  for (const [persona, group] of groupBy(users, (user) => user.persona)) {
    await tx
      .update(conversations)
      .set({ persona })
      .where(
        and(
          eq(conversations.projectId, projectId),
          sql`${conversations.id} in (${heldBy(projectId, group)})`,
        ),
      );
  }
}
