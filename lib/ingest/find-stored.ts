import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls, HAS_SPARE_ID, STEM_OF_SPARE_ID } from "@/db/schema/calls";
import { recordKeys } from "@/db/schema/sources";
import { isAnyOf } from "@/db/sql";
import type { HashedCall } from "@/lib/calls/hashed-call";
import { selectCalls } from "@/lib/calls/select-calls";
import { distinct } from "@/lib/util/collections";
import type { Arrival } from "./arrivals";
import { lastIdOf, stemOf } from "./repeats";

/** How many calls of a reused id are compared with a record, on each side of its time. */
const NEIGHBOURS = 8;

/** A stored call, as an id or a record key leads to it. */
type Lead = {
  name: string;
  callId: string;
  /** Of the call. For a key, of its record as that was last read. */
  contentHash: string;
  hasKey: boolean;
};

export interface Leads {
  byId: ReadonlyMap<string, Lead>;
  byKey: ReadonlyMap<string, Lead>;
}

/** The stored call that a record is known to be, without a look at any payload. */
export interface Recognition {
  callId: string;
  /** The record gave that call under other settings. */
  isReadAnew: boolean;
}

export interface Stored extends Leads {
  recognised: ReadonlyMap<Arrival, Recognition>;
  /** The calls that records must be compared with, or may change. */
  calls: HashedCall[];
}

async function findLeads(
  db: Database,
  projectId: string,
  arrivals: readonly Arrival[],
): Promise<Leads> {
  const ids = distinct(
    arrivals.flatMap(({ call, isIdSent, uniqueId, literalIds }) => [
      call.id,
      ...(isIdSent ? [uniqueId, lastIdOf(call)] : []),
      ...literalIds,
    ]),
  );
  const keys = distinct(arrivals.flatMap((one) => [one.uniqueId, one.recordKey ?? one.uniqueId]));
  const rows = await db.execute<Lead & { isKey: boolean }>(sql`
    select false as "isKey", id as name, id as "callId", content_hash as "contentHash",
      (
        select true from ${recordKeys}
        where project_id = ${projectId} and call_id = calls.id and not is_of_masks limit 1
      ) is not null as "hasKey"
    from ${calls} where project_id = ${projectId} and ${isAnyOf(calls.id, ids)}
    union all
    select true, key, call_id, content_hash, true
    from ${recordKeys} where project_id = ${projectId} and ${isAnyOf(recordKeys.key, keys)}
  `);
  const byName = (isKey: boolean) =>
    new Map(rows.filter((row) => row.isKey === isKey).map((row) => [row.name, row]));
  return { byId: byName(false), byKey: byName(true) };
}

/** A call that has a key is found by it, and one that has none may have been read literally. */
function leadByLiteral(arrival: Arrival, { byId }: Leads): Lead | undefined {
  const isUnkeyed = (id: string) => byId.get(id)?.hasKey === false;
  if (!isUnkeyed(arrival.call.id) && !arrival.literalIds.some(isUnkeyed)) return undefined;
  const found = arrival
    .literal()
    .find(
      ({ call, isIdSent }) =>
        isUnkeyed(call.id) && (!isIdSent || byId.get(call.id)?.contentHash === call.contentHash),
    );
  return found && byId.get(found.call.id);
}

function recognise(arrival: Arrival, leads: Leads): Recognition | null {
  const { call, isIdSent, uniqueId, recordKey } = arrival;
  const { byId, byKey } = leads;
  const same = [
    byId.get(uniqueId),
    byKey.get(uniqueId),
    byId.get(call.id),
    byId.get(lastIdOf(call)),
  ].find((lead) => lead && (!isIdSent || lead.contentHash === call.contentHash));
  const itsOwn =
    byKey.get(recordKey ?? "") ?? (same && isIdSent ? undefined : leadByLiteral(arrival, leads));
  if (itsOwn) return { callId: itsOwn.callId, isReadAnew: itsOwn.contentHash !== call.contentHash };
  return same ? { callId: same.callId, isReadAnew: false } : null;
}

/** Of the calls that share each record's id, the nearest in time. For one without a time, the latest. */
async function findNeighbours(
  db: Database,
  projectId: string,
  arrivals: readonly Arrival[],
): Promise<string[]> {
  if (arrivals.length === 0) return [];
  const stems = arrivals.map(({ call }) => stemOf(call.id));
  const times = arrivals.map(({ call }) =>
    call.timedOnArrival ? "infinity" : call.timestamp.toISOString(),
  );
  const sharingId = sql`
    select id from ${calls}
    where project_id = ${projectId} and ${HAS_SPARE_ID} and ${STEM_OF_SPARE_ID} = wanted.stem`;
  const rows = await db.execute<{ id: string }>(sql`
    select distinct near.id
    from (
      select distinct stem, written::timestamptz as at
      from unnest(${sql.param(stems)}::text[], ${sql.param(times)}::text[]) as given (stem, written)
    ) as wanted, lateral (
      (${sharingId} and timestamp <= wanted.at order by timestamp desc limit ${NEIGHBOURS})
      union all
      (${sharingId} and timestamp > wanted.at order by timestamp limit ${NEIGHBOURS})
    ) as near
  `);
  return rows.map(({ id }) => id);
}

/** Nearly every record is new or an exact repeat, and one query shows that without any payload. */
export async function findStored(
  db: Database,
  projectId: string,
  arrivals: readonly Arrival[],
): Promise<Stored> {
  const leads = await findLeads(db, projectId, arrivals);
  const recognised = new Map<Arrival, Recognition>();
  for (const arrival of arrivals) {
    const recognition = recognise(arrival, leads);
    if (recognition) recognised.set(arrival, recognition);
  }

  const storedUnder = ({ call, uniqueId }: Arrival) =>
    [leads.byId.get(call.id), leads.byId.get(uniqueId), leads.byKey.get(uniqueId)].flatMap(
      (lead) => lead?.callId ?? [],
    );
  const inDoubt = arrivals.filter(
    (one) =>
      recognised.get(one)?.isReadAnew !== false && one.isIdSent && storedUnder(one).length > 0,
  );
  const idsInDoubt = new Set(inDoubt.map(({ call }) => call.id));
  const wanted = distinct([
    ...inDoubt.flatMap(storedUnder),
    ...[...recognised].flatMap(([{ call }, { callId, isReadAnew }]) =>
      isReadAnew || idsInDoubt.has(call.id) ? callId : [],
    ),
    ...(await findNeighbours(db, projectId, inDoubt)),
  ]);
  const whole =
    wanted.length > 0 ? await selectCalls(db, projectId, isAnyOf(calls.id, wanted)) : [];
  return { ...leads, recognised, calls: whole };
}
