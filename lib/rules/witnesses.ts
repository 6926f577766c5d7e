import { and, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { sightings } from "@/db/schema/conversations";
import { insertion, isAnyOf } from "@/db/sql";
import type { Call } from "@/lib/model/call";
import type { Witness } from "@/lib/model/grade";
import type { ReadCall } from "@/lib/model/reading";
import { distinct, type NonEmpty } from "@/lib/util/collections";
import { hashOf } from "@/lib/util/hash";
import { namesShown, namesSought } from "./names";

const WITNESS_WINDOW = sql`interval '7 days'`;

/** That one server has a thing says nothing of another, so the server is part of the key. */
function keyOf({ customer, server }: Pick<Call, "customer" | "server">, name: string): string {
  return hashOf([customer, server, name]).slice(0, 16);
}

export interface Sought {
  name: string;
  key: string;
}

export function soughtBy(calls: NonEmpty<ReadCall>): Sought[] {
  const { customer } = calls[0];
  const servers = distinct(calls.map((call) => call.server));
  return namesSought(calls).flatMap((name) =>
    servers.map((server) => ({ name, key: keyOf({ customer, server }, name) })),
  );
}

/** For calls that are now read as showing nothing. Returns the conversations that they were witness to. */
async function forgetSightings(
  tx: Database,
  projectId: string,
  callIds: string[],
): Promise<string[]> {
  const forgotten = await tx
    .delete(sightings)
    .where(and(eq(sightings.projectId, projectId), isAnyOf(sightings.callId, callIds)))
    .returning({ callId: sightings.callId });
  if (forgotten.length === 0) return [];
  const witnessed = await tx.execute<{ id: string }>(sql`
    select conversations.id from conversations
    join grades on grades.project_id = conversations.project_id and grades.id = conversations.grade_id
    where conversations.project_id = ${projectId} and conversations.result = 'tool_fault'
      and grades.witness_call_ids && ${sql.param(forgotten.map(({ callId }) => callId))}::text[]
  `);
  return witnessed.map(({ id }) => id);
}

/** Notes what these calls showed. Returns the ids of the conversations whose grades that bears on. */
export async function recordSightings(
  tx: Database,
  projectId: string,
  calls: readonly ReadCall[],
): Promise<string[]> {
  const all = calls.map((call) => {
    const nameKeys = namesShown(call).map((name) => keyOf(call, name));
    return { projectId, callId: call.id, nameKeys };
  });
  const silentIds = all.filter((row) => row.nameKeys.length === 0).map((row) => row.callId);
  const witnessedIds = await forgetSightings(tx, projectId, silentIds);
  const rows = all.filter((row) => row.nameKeys.length > 0);
  if (rows.length === 0) return witnessedIds;
  await tx.execute(sql`
    ${insertion(sightings, rows)}
    on conflict (project_id, call_id) do update set name_keys = excluded.name_keys
    where sightings.name_keys <> excluded.name_keys
  `);

  const keys = distinct(rows.flatMap((row) => row.nameKeys));
  const callIds = rows.map((row) => row.callId);
  const seekers = await tx.execute<{ id: string }>(sql`
    select seeker.id
    from conversation_digests as digest
    join conversations as seeker
      on seeker.project_id = digest.project_id and seeker.id = digest.conversation_id
    where digest.project_id = ${projectId}
      and digest.sought_keys && ${sql.param(keys)}::text[]
      and exists (
        select from sightings
        join calls on calls.project_id = sightings.project_id and calls.id = sightings.call_id
        where sightings.project_id = ${projectId}
          and sightings.call_id = any(${sql.param(callIds)}::text[])
          and sightings.name_keys && digest.sought_keys
          and calls.timestamp between seeker.started_at - ${WITNESS_WINDOW}
            and seeker.started_at + ${WITNESS_WINDOW}
      )
  `);
  return [...witnessedIds, ...seekers.map((seeker) => seeker.id)];
}

/** The call nearest in time, outside these calls, that showed what they sought. */
export async function findWitness(
  db: Database,
  projectId: string,
  calls: NonEmpty<Call>,
  { name, key }: Sought,
): Promise<Witness | null> {
  const startedAt = sql`${calls[0].timestamp.toISOString()}::timestamptz`;
  const ownIds = calls.map((call) => call.id);
  const [found] = await db.execute<{ callId: string; tool: string; time: number }>(sql`
    select
      calls.id as "callId",
      calls.tool,
      (extract(epoch from calls.timestamp) * 1000)::float8 as time
    from sightings
    join calls on calls.project_id = sightings.project_id and calls.id = sightings.call_id
    where sightings.project_id = ${projectId}
      and sightings.name_keys @> array[${key}]
      and calls.id <> all(${sql.param(ownIds)}::text[])
      and calls.timestamp between ${startedAt} - ${WITNESS_WINDOW}
        and ${startedAt} + ${WITNESS_WINDOW}
    order by abs(extract(epoch from calls.timestamp - ${startedAt})), calls.id
    limit 1
  `);
  if (!found) return null;
  return { name, callId: found.callId, tool: found.tool, timestamp: new Date(found.time) };
}
