import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { type Drift, type FieldReview, fieldReviews } from "@/db/schema/signals";
import { validate } from "@/lib/readers/validate";
import { UserError } from "@/lib/util/errors";
import { uuidOf } from "@/lib/util/hash";
import { storableText } from "@/lib/util/text";

export const SIGN_OFF_DAYS = 180;

const text = (limit: number) =>
  z.string().max(limit, `can hold at most ${limit} characters`).overwrite(storableText);
const reviewSchema = z.object({
  server: text(500).nullable(),
  tool: text(500),
  field: text(500),
  highStakes: z.boolean(),
  explanation: text(2_000).trim(),
  signedBy: z.string().nullable(),
});

export async function saveFieldReview(
  db: Database,
  projectId: string,
  given: z.input<typeof reviewSchema>,
): Promise<void> {
  const review = validate(reviewSchema, given);
  if (review.signedBy && !review.explanation) {
    throw new UserError("invalid_input", "Say what the field means before you sign it off.");
  }
  await db
    .insert(fieldReviews)
    .values({ ...review, projectId, id: uuidOf([review.server, review.tool, review.field]) })
    .onConflictDoUpdate({
      target: [fieldReviews.projectId, fieldReviews.id],
      set: { ...review, savedAt: sql`now()` },
    });
}

export function listFieldReviews(db: Database, projectId: string): Promise<FieldReview[]> {
  return db.select().from(fieldReviews).where(eq(fieldReviews.projectId, projectId));
}

/** Why a sign-off no longer holds. Null while it does, or where there is none. */
export function lapseOf(
  review: FieldReview,
  drifts: readonly Drift[],
  now = new Date(),
): "drift" | "age" | null {
  if (!review.signedBy) return null;
  const touches = ({ server, tool, field, since }: Drift) =>
    server === review.server &&
    tool === review.tool &&
    since > review.savedAt &&
    isWithin(review.field, field);
  if (drifts.some(touches)) return "drift";
  return now.getTime() - review.savedAt.getTime() > SIGN_OFF_DAYS * 86_400_000 ? "age" : null;
}

function isWithin(path: string, outer: string | null): boolean {
  return (
    outer !== null &&
    (path === outer || path.startsWith(`${outer}.`) || path.startsWith(`${outer}[]`))
  );
}
