import { and, desc, eq } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { grades } from "@/db/schema/grades";
import { isAnyOf } from "@/db/sql";
import { DECIDED } from "@/lib/calibration/agreement";
import { loadLabelledSet } from "@/lib/calibration/labelled-set";
import type { SubjectRef } from "@/lib/judge/load-subject";
import { groupBy } from "@/lib/util/collections";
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

/** Today's labels. */
export async function freezeLabels(db: Database, projectId: string): Promise<FrozenSet> {
  const labelled = await loadLabelledSet(db, projectId, SOURCES);
  return parseFrozenSet(labelled.map((label) => ({ ...label, revision: label.revisionId })));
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
