import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type Round, roundItems } from "@/db/schema/labels";
import type { Project } from "@/db/schema/projects";
import type { Call } from "@/lib/model/call";
import { labelVerdictOf } from "@/lib/model/label";
import type { Result } from "@/lib/model/results";
import type { NonEmpty } from "@/lib/util/collections";
import { requireRevisionCalls, subjectOf } from "./revision-calls";
import { type RoundOptions, startRound } from "./rounds";
import { saveLabel } from "./save-label";

export interface Simulation extends Omit<RoundOptions, "simulated"> {
  /** How many of the sample to label. */
  labels: number;
  /** What the simulation is called where a reviewer's name would stand. */
  author: string;
  /** The result that was planted in these calls. Null is "can't tell". */
  resultOf(calls: NonEmpty<Call>): Result | null;
}

/**
 * For generated traffic, whose true results are known. The sample and the arithmetic are real. The
 * round and its labels are marked as simulated, and a round by people takes its place.
 */
export async function simulateRound(
  db: Database,
  project: Pick<Project, "id" | "timeZone">,
  { labels, author, resultOf, ...options }: Simulation,
): Promise<Round> {
  const round = await startRound(db, project, { ...options, simulated: true });
  const items = await db
    .select()
    .from(roundItems)
    .where(and(eq(roundItems.projectId, project.id), eq(roundItems.roundId, round.id)))
    .orderBy(roundItems.position)
    .limit(labels);

  for (const { revisionId } of items) {
    const calls = await requireRevisionCalls(db, project.id, revisionId);
    const result = resultOf(calls);
    await saveLabel(db, {
      ...subjectOf(revisionId, calls),
      projectId: project.id,
      roundId: round.id,
      source: "simulated",
      author,
      verdict: labelVerdictOf(result),
      result,
      flags: [],
    });
  }
  return round;
}
