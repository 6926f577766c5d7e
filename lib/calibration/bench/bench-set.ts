import { and, desc, eq } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { grades } from "@/db/schema/grades";
import { isAnyOf } from "@/db/sql";
import { DECIDED } from "@/lib/calibration/agreement";
import { loadLabels } from "@/lib/calibration/load-labels";
import { sampleOf } from "@/lib/calibration/round-sample";
import { listRounds } from "@/lib/calibration/rounds";
import type { SubjectRef } from "@/lib/judge/load-subject";
import { LONG_CONVERSATION } from "@/lib/model/label";
import { groupBy, sum } from "@/lib/util/collections";
import { UserError } from "@/lib/util/errors";

/** A simulated label is no measure of a judge. */
const SOURCES = ["person", "program", "model"] as const;

/** Holds no trace text, so that it may be committed beside a CI job. */
const frozenSetSchema = z.array(
  z.object({
    revision: z.string().regex(/^[0-9a-f]{32}$/),
    verdict: z.enum(DECIDED),
    source: z.enum(SOURCES),
    weight: z.number().positive(),
    long: z.boolean(),
    redacted: z.boolean(),
  }),
);

export type FrozenSet = z.infer<typeof frozenSetSchema>;

export type BenchCase = FrozenSet[number] & {
  subject: SubjectRef;
  leftByRules: boolean;
};

export function parseFrozenSet(json: unknown): FrozenSet {
  const parsed = frozenSetSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const problem = [issue?.path.join("."), issue?.message].filter(Boolean).join(": ");
  throw new UserError("invalid_input", `That is not a frozen labelled set (${problem}).`);
}

/**
 * Today's labels: each revision once, in the order of their ids, without "can't tell". Of several,
 * the most trusted source wins, then a blind label from a round, then the newest.
 */
export async function freezeLabels(db: Database, projectId: string): Promise<FrozenSet> {
  const labels = await loadLabels(db, projectId);
  const sampled = (await listRounds(db, projectId)).flatMap((round) => {
    // A weight undoes the round's uneven sampling. It averages 1, as a hand-picked label's does.
    const sample = sampleOf(round, labels);
    const mean = sum(sample.map(({ weight }) => weight)) / sample.length;
    return sample.map((label) => ({ ...label, weight: label.weight / mean }));
  });
  const picked = labels.filter(({ roundId }) => roundId === null).reverse();
  const told = [...sampled, ...picked.map((label) => ({ ...label, weight: 1 }))].filter(
    ({ verdict }) => verdict !== "cant_tell",
  );
  const byTrust = SOURCES.flatMap((source) => told.filter((label) => label.source === source));
  const set = [...groupBy(byTrust, ({ revisionId }) => revisionId)].map(([revision, [best]]) => ({
    ...best,
    revision,
    long: best.callCount >= LONG_CONVERSATION,
  }));
  return parseFrozenSet(set.sort((a, b) => a.revision.localeCompare(b.revision)));
}

/** Leaves out a revision that is not stored, or is not measurable. */
export async function casesIn(
  db: Database,
  projectId: string,
  set: FrozenSet,
): Promise<BenchCase[]> {
  const { revisionId, inputsHash, catalogueIds, witnessCallIds, result } = grades;
  const revisionIds = set.map(({ revision }) => revision);
  const rulings = await db
    .select({ subject: { revisionId, inputsHash, catalogueIds, witnessCallIds }, result })
    .from(grades)
    .where(
      and(
        eq(grades.projectId, projectId),
        eq(grades.gradedBy, "rules"),
        isAnyOf(revisionId, revisionIds),
      ),
    )
    .orderBy(desc(grades.createdAt));

  const byRevision = groupBy(rulings, ({ subject }) => subject.revisionId);
  return set.flatMap((label) => {
    const [latest] = byRevision.get(label.revision) ?? [];
    return latest
      ? [{ ...label, subject: latest.subject, leftByRules: latest.result === null }]
      : [];
  });
}

/** Without what any of these judges was shown as an example, so that all sit the same test. */
export function unseenBy(
  specs: readonly { examples: readonly { revisionId: string }[] }[],
  cases: readonly BenchCase[],
): BenchCase[] {
  const seen = new Set(specs.flatMap(({ examples }) => examples.map((each) => each.revisionId)));
  return cases.filter(({ revision }) => !seen.has(revision));
}
