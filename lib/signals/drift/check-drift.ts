import { and, count, eq, gte, isNotNull, min, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type Drift, driftChecks, drifts, outputShapes, toolUses } from "@/db/schema/signals";
import { excluded, isAnyOf } from "@/db/sql";
import {
  type CatalogueRow,
  definitionIn,
  loadAllCatalogues,
  type ToolKey,
  versionsFor,
} from "@/lib/signals/catalogue-history";
import { byTool } from "@/lib/signals/friction/signal";
import { distinct } from "@/lib/util/collections";
import { uuidOf } from "@/lib/util/hash";
import { BASELINE_DAYS, type Found, findDrift, type Observed } from "./find-drift";
import { declaredShape, readShape } from "./shape";

const DAY_MS = 86_400_000;
/** A change that new traffic confirms may have begun this long before it. */
const LOOK_BACK_DAYS = 28;

async function loadObserved(
  db: Database,
  projectId: string,
  from: Date,
): Promise<(Observed & ToolKey)[]> {
  const { server, tool, serverVersion, shapeId, firstCalledAt, calls, errors, empties } = toolUses;
  const day = sql<string>`(${firstCalledAt} at time zone 'UTC')::date::text`;
  const wasEmpty = sql<
    boolean | null
  >`case when ${errors} < ${calls} then ${errors} + ${empties} = ${calls} end`;
  const first = sql`${min(firstCalledAt)}`.mapWith(firstCalledAt);
  const rows = await db
    .select({ server, tool, serverVersion, shapeId, day, wasEmpty, first, count: count() })
    .from(toolUses)
    .where(and(eq(toolUses.projectId, projectId), gte(firstCalledAt, from)))
    .groupBy(server, tool, serverVersion, shapeId, day, wasEmpty)
    .orderBy(first, shapeId);

  const shapeIds = distinct(rows.flatMap((row) => row.shapeId ?? []));
  const stored = await db
    .select()
    .from(outputShapes)
    .where(and(eq(outputShapes.projectId, projectId), isAnyOf(outputShapes.id, shapeIds)));
  const shapes = new Map(stored.map(({ id, fields }) => [id, readShape(fields)]));
  return rows.map((row) => ({
    period: `${row.day} ${row.serverVersion}`,
    shape: shapes.get(row.shapeId ?? "") ?? null,
    ...row,
  }));
}

function schemaOf(all: readonly CatalogueRow[], key: ToolKey) {
  const latest = versionsFor(all, key).at(-1);
  const schema = definitionIn(latest, key.tool)?.outputSchema;
  if (!latest || !schema) return null;
  return {
    shape: declaredShape(schema),
    since: latest.version === 1 ? new Date(0) : latest.receivedAt,
  };
}

/** One that is known and still goes on keeps its start, which may have left the window by now. */
async function save(
  db: Database,
  projectId: string,
  key: ToolKey,
  found: Found,
  known: readonly Drift[],
) {
  const id = uuidOf([key.server, key.tool, found.kind, found.field, found.now]);
  const earlier = known.find((drift) => drift.id === id);
  const isNews = !earlier || found.since < earlier.since || (earlier.hasEnded && !found.hasEnded);
  const drift = { ...found, ...key, projectId, id };
  const progress =
    earlier?.since.getTime() === found.since.getTime() ? found : { hasEnded: found.hasEnded };
  await db
    .insert(drifts)
    .values(drift)
    .onConflictDoUpdate({ target: [drifts.projectId, drifts.id], set: isNews ? found : progress });
  return isNews ? [drift] : [];
}

export function listDrifts(db: Database, projectId: string): Promise<Drift[]> {
  return db
    .select()
    .from(drifts)
    .where(eq(drifts.projectId, projectId))
    .orderBy(sql`${drifts.since} desc`, drifts.id);
}

export function awaitsDriftCheck(everySeconds: number) {
  const rested = sql`${driftChecks.checkedAt} <= now() - make_interval(secs => ${everySeconds})`;
  return and(isNotNull(driftChecks.changedFrom), sql`coalesce(${rested}, true)`);
}

/** If tools have been used since the last check, looks for drift, and returns what is new. */
export async function checkDrift(
  tx: Database,
  projectId: string,
  everySeconds: number,
): Promise<Drift[]> {
  const inProject = eq(driftChecks.projectId, projectId);
  const [due] = await tx
    .select()
    .from(driftChecks)
    .where(and(inProject, awaitsDriftCheck(everySeconds)));
  if (!due?.changedFrom) return [];
  await tx
    .update(driftChecks)
    .set({ changedFrom: null, checkedAt: sql`now() - interval '1 ms'` })
    .where(inProject);

  const from = new Date(due.changedFrom.getTime() - (BASELINE_DAYS + LOOK_BACK_DAYS) * DAY_MS);
  const catalogues = await loadAllCatalogues(tx, projectId);
  const known = await listDrifts(tx, projectId);
  const fresh: Drift[] = [];
  for (const history of byTool(await loadObserved(tx, projectId, from))) {
    const key = { server: history[0].server, tool: history[0].tool };
    for (const found of findDrift(history, schemaOf(catalogues, key))) {
      fresh.push(...(await save(tx, projectId, key, found, known)));
    }
  }
  return fresh;
}

export async function isDriftCheckDue(db: Database, projectId: string, everySeconds: number) {
  const isDue = and(eq(driftChecks.projectId, projectId), awaitsDriftCheck(everySeconds));
  return (await db.$count(driftChecks, isDue)) > 0;
}

/** Has the next check look at the uses of tools from this time on. */
export async function noteToolUse(tx: Database, projectId: string, from: Date): Promise<void> {
  const { changedFrom } = driftChecks;
  await tx
    .insert(driftChecks)
    .values({ projectId, changedFrom: from })
    .onConflictDoUpdate({
      target: driftChecks.projectId,
      set: { changedFrom: sql`least(${changedFrom}, ${excluded(changedFrom)})` },
    });
}
