import type { Database } from "@/db/client";
import type { GraderVersion } from "@/db/schema/grades";
import { listPromotions, listVersions } from "@/lib/judge/versions";
import type { JudgeSpec } from "@/lib/model/judge";
import { loadAttempts } from "./attempts";
import { type BenchCase, casesIn, freezeLabels, unseenBy } from "./bench-set";
import { type Score, scoreAttempts } from "./score";
import { listTrials } from "./trials";

export interface ScoredVersion {
  version: GraderVersion;
  role: "live" | "candidate" | "retired";
  /** When it last went live. */
  promotedAt: Date | null;
  trial: "running" | "finished" | null;
  /** On today's labels, from the answers that are stored. Null for a version without a judge. */
  score: Score | null;
  /** For a candidate: the live version's score on the same cases. */
  liveScore: Score | null;
}

/** Every version, newest first. Asks no model. */
export async function loadScoredVersions(
  db: Database,
  projectId: string,
): Promise<ScoredVersion[]> {
  const promotions = await listPromotions(db, projectId);
  const trials = await listTrials(db, projectId);
  const labelled = await casesIn(db, projectId, await freezeLabels(db, projectId));
  const [live] = promotions;

  async function scoreOf(spec: JudgeSpec | null, cases: BenchCase[]): Promise<Score | null> {
    if (!spec) return null;
    const run = { judge: { projectId, spec }, cases, view: "everything" } as const;
    return scoreAttempts(await loadAttempts(db, run));
  }

  const versions: ScoredVersion[] = [];
  for (const version of await listVersions(db, projectId)) {
    const { number, judge } = version;
    const promotedAt = promotions.find((each) => each.number === number)?.promotedAt ?? null;
    const rival = promotedAt ? null : (live?.judge ?? null);
    const cases = unseenBy(
      [judge, rival].flatMap((spec) => spec ?? []),
      labelled,
    );
    const { dueAt, finishedAt } = trials.find((each) => each.graderVersion === number) ?? {};
    const pastRole = promotedAt ? "retired" : "candidate";
    const pastTrial = finishedAt ? "finished" : null;
    versions.push({
      version,
      role: number === live?.number ? "live" : pastRole,
      promotedAt,
      trial: dueAt ? "running" : pastTrial,
      score: await scoreOf(judge, cases),
      liveScore: await scoreOf(rival, cases),
    });
  }
  return versions;
}
