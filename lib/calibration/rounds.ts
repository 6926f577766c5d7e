import { randomUUID } from "node:crypto";
import { and, desc, eq, inArray, lte, max, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { grades } from "@/db/schema/grades";
import { type Round, roundItems, rounds } from "@/db/schema/labels";
import type { Project } from "@/db/schema/projects";
import { inChunks, isAnyOf } from "@/db/sql";
import { byStratum, STRATA, type Stratum } from "@/lib/model/label";
import { UserError } from "@/lib/util/errors";
import { seededRandom } from "./random";
import { drawSample, MAX_SAMPLE } from "./sampler";

type ProjectScope = Pick<Project, "id" | "timeZone">;

export interface RoundOptions {
  /** The first and last day, in the project's zone. Without them, all time. */
  from?: string;
  to?: string;
  /** The same seed draws the same sample from the same traffic. */
  seed?: string;
  simulated?: boolean;
}

/** Newest first. */
export function listRounds(db: Database, projectId: string): Promise<Round[]> {
  return db
    .select()
    .from(rounds)
    .where(eq(rounds.projectId, projectId))
    .orderBy(desc(rounds.number));
}

/** The round that reviewers are given items from: the newest that is meant for people. */
export async function findOpenRound(db: Database, projectId: string): Promise<Round | null> {
  return (await listRounds(db, projectId)).find((round) => !round.simulated) ?? null;
}

/** Held, until the transaction ends, by whoever starts a round or hands out its items. */
export async function lockReview(tx: Database, projectId: string): Promise<void> {
  await tx.execute(
    sql`select pg_advisory_xact_lock(hashtextextended(${`review ${projectId}`}, 0))`,
  );
}

/** One statement, so that the sizes and the candidates describe the same moment. */
function loadCandidates(db: Database, project: ProjectScope, options: RoundOptions, seed: string) {
  const day = sql`(${conversations.startedAt} at time zone ${project.timeZone})::date`;
  const asText = (date: SQL) => sql<string>`to_char(${date}, 'YYYY-MM-DD')`;
  const population = db
    .select({
      conversationId: conversations.id,
      revisionId: sql<string>`${conversations.revisionId}`.as("revision_id"),
      gradeId: conversations.gradeId,
      stratum: sql<Stratum>`${conversations.verdict}`.as("stratum"),
      size: sql<number>`(count(*) over (partition by ${conversations.verdict}))::int`.as("size"),
      from: asText(sql`min(${day}) over ()`).as("first_day"),
      to: asText(sql`max(${day}) over ()`).as("last_day"),
      lot: sql<number>`(row_number() over (
        partition by ${conversations.verdict}
        order by md5(${seed} || ${conversations.revisionId})
      ))::int`.as("lot"),
    })
    .from(conversations)
    .where(
      and(
        eq(conversations.projectId, project.id),
        inArray(conversations.verdict, STRATA),
        options.from ? sql`${day} >= ${options.from}::date` : undefined,
        options.to ? sql`${day} <= ${options.to}::date` : undefined,
      ),
    )
    .as("population");
  return db
    .select()
    .from(population)
    .where(lte(population.lot, MAX_SAMPLE))
    .orderBy(population.lot);
}

async function newestVersionAmong(db: Database, projectId: string, gradeIds: readonly string[]) {
  const [row] = await db
    .select({ version: max(grades.graderVersion) })
    .from(grades)
    .where(and(eq(grades.projectId, projectId), isAnyOf(grades.id, gradeIds)));
  return row?.version ?? 0;
}

export async function nextRoundNumber(tx: Database, projectId: string): Promise<number> {
  const [latest] = await listRounds(tx, projectId);
  return (latest?.number ?? 0) + 1;
}

/** Freezes a period's strata and draws its sample. The round before it keeps its labels. */
export function startRound(
  db: Database,
  project: ProjectScope,
  options: RoundOptions = {},
): Promise<Round> {
  const { seed = randomUUID(), simulated = false } = options;
  return db.transaction(async (tx) => {
    await lockReview(tx, project.id);
    const candidates = await loadCandidates(tx, project, options, seed);
    const [first] = candidates;
    if (!first) {
      throw new UserError("invalid_input", "No measurable conversation started in this period.");
    }
    const sizes = byStratum(
      (name) => candidates.find(({ stratum }) => stratum === name)?.size ?? 0,
    );
    const sample = drawSample(sizes, candidates, seededRandom(seed));
    const gradeIds = sample.flatMap(({ gradeId }) => gradeId ?? []);

    const round = {
      projectId: project.id,
      id: randomUUID(),
      number: await nextRoundNumber(tx, project.id),
      from: first.from,
      to: first.to,
      graderVersion: await newestVersionAmong(tx, project.id, gradeIds),
      sizes,
      simulated,
      createdAt: new Date(),
    };
    await tx.insert(rounds).values(round);
    await inChunks(
      sample.map((item, position) => ({
        ...item,
        position,
        projectId: project.id,
        roundId: round.id,
      })),
      (chunk) => tx.insert(roundItems).values(chunk),
    );
    return round;
  });
}
