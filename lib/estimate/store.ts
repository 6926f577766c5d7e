import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversationExtracts, conversations } from "@/db/schema/conversations";
import { dueFits, estimates } from "@/db/schema/estimates";
import type { Weights } from "@/lib/model/estimate";
import { STARTING_WEIGHTS } from "./chance";

export async function loadEstimate(db: Database, projectId: string) {
  const [row] = await db.select().from(estimates).where(eq(estimates.projectId, projectId));
  return row ?? null;
}

export async function loadWeights(db: Database, projectId: string): Promise<Weights> {
  return (await loadEstimate(db, projectId))?.weights ?? STARTING_WEIGHTS;
}

/** For whoever adds, changes or removes a label or a judge's verdict. */
export async function queueFit(tx: Database, projectId: string): Promise<void> {
  await tx.insert(dueFits).values({ projectId });
}

export const itsExtract = and(
  eq(conversationExtracts.projectId, conversations.projectId),
  eq(conversationExtracts.conversationId, conversations.id),
);
