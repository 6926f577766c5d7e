import { and, eq, sql } from "drizzle-orm";
import { conversations } from "@/db/schema/conversations";
import { grades } from "@/db/schema/grades";
import { labels } from "@/db/schema/labels";
import type { Likely } from "@/lib/model/estimate";
import { EVEN_CHANCE } from "@/lib/model/estimate";
import type { GradedBy } from "@/lib/model/standing";

/** Who gave the verdict that stands. Null without one. */
export const GRADED_BY_SQL = sql<GradedBy | null>`case
  when ${conversations.labelId} is not null then 'reviewer' else ${conversations.grader}
end`;

/** Which way the estimate leans, whether or not a reviewer has spoken since. */
export const LEANING = sql<Likely | null>`case
  when ${conversations.chance} < ${sql.raw(String(EVEN_CHANCE))} then 'failed'
  when ${conversations.chance} is not null then 'served'
end`;

/** Null for a conversation that has a verdict. */
export const LIKELY_SQL = sql<Likely | null>`case
  when ${conversations.verdict} = 'undecided' then ${LEANING}
end`;

/** The joins to the grader's own grade, and to the label that stands over it. */
export const itsGrade = and(
  eq(grades.projectId, conversations.projectId),
  eq(grades.id, conversations.gradeId),
);
export const itsLabel = and(
  eq(labels.projectId, conversations.projectId),
  eq(labels.id, conversations.labelId),
);

/** No reviewer has overruled its grade, which the query joins. */
export const isAsGraded = sql`(${conversations.labelId} is null or ${conversations.result} = ${grades.result})`;
