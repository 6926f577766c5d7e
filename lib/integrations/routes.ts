import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { type TicketRoute, ticketRoutes } from "@/db/schema/integrations";
import { OWNERS } from "@/lib/model/patterns";
import { TRACKERS } from "@/lib/model/tickets";
import { validate } from "@/lib/readers/validate";
import type { Config } from "@/lib/runtime/config";
import { storableText } from "@/lib/util/text";
import { scheduleDaily } from "./schedule";
import { openTracker } from "./trackers";

const ownerSchema = z.enum(OWNERS);
const routeSchema = z.object({
  owner: ownerSchema,
  tracker: z.enum(TRACKERS),
  target: z.string().trim().min(1, "is needed").max(200, "is too long").overwrite(storableText),
  dailyFromScore: z.number("must be a number").positive("must be more than 0").nullable(),
});

export function listRoutes(db: Database, projectId: string): Promise<TicketRoute[]> {
  return db.select().from(ticketRoutes).where(eq(ticketRoutes.projectId, projectId));
}

/** Asks the tracker first, so that a mistyped team or repository is caught here. */
export async function saveRoute(
  db: Database,
  projectId: string,
  config: Config,
  given: object,
): Promise<void> {
  const route = validate(routeSchema, given);
  await openTracker(route.tracker, config).check(route.target);
  await db
    .insert(ticketRoutes)
    .values({ ...route, projectId })
    .onConflictDoUpdate({ target: [ticketRoutes.projectId, ticketRoutes.owner], set: route });
  await scheduleDaily(db, projectId);
}

export async function removeRoute(db: Database, projectId: string, owner: string): Promise<void> {
  const isOwner = eq(ticketRoutes.owner, validate(ownerSchema, owner));
  await db.delete(ticketRoutes).where(and(eq(ticketRoutes.projectId, projectId), isOwner));
}
