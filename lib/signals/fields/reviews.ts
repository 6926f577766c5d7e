import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { type Drift, type FieldReview, fieldReviews } from "@/db/schema/signals";
import { validate } from "@/lib/readers/validate";
import { UserError } from "@/lib/util/errors";
import { uuidOf } from "@/lib/util/hash";
import { storableText } from "@/lib/util/text";

export const SIGN_OFF_DAYS = 180;

export const SHOWN_SIGN_OFFS = ["none", "holds", "lapsed"] as const;
export type ShownSignOff = (typeof SHOWN_SIGN_OFFS)[number];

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

/**
 * A sign-off keeps its signer and its date unless its box or the meaning is changed. `shown` is
 * what the form said of it, since a box that was never ticked withdraws nothing.
 */
export async function saveFieldReview(
  db: Database,
  projectId: string,
  given: z.input<typeof reviewSchema>,
  shown: ShownSignOff = "none",
): Promise<void> {
  const review = validate(reviewSchema, given);
  if (review.signedBy && !review.explanation) {
    throw new UserError("invalid_input", "Say what the field means before you sign it off.");
  }
  const id = uuidOf([review.server, review.tool, review.field]);
  const isIt = and(eq(fieldReviews.projectId, projectId), eq(fieldReviews.id, id));
  await db.transaction(async (tx) => {
    const [stored] = await tx.select().from(fieldReviews).where(isIt).for("update");
    const isBoxAsShown = (review.signedBy !== null) === (shown === "holds");
    if (stored?.signedBy && isBoxAsShown && stored.explanation === review.explanation) {
      await tx.update(fieldReviews).set({ highStakes: review.highStakes }).where(isIt);
      return;
    }
    if (stored?.signedBy && shown === "none" && !review.signedBy) {
      throw new UserError(
        "conflict",
        `${stored.signedBy} has just signed it off. Reload the page.`,
      );
    }
    await tx
      .insert(fieldReviews)
      .values({ ...review, projectId, id })
      .onConflictDoUpdate({
        target: [fieldReviews.projectId, fieldReviews.id],
        set: { ...review, savedAt: sql`now()` },
      });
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
