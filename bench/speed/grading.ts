import { eq, sql } from "drizzle-orm";
import { conversations } from "@/db/schema/conversations";
import { followUp } from "@/lib/fixes/follow-up";
import { ingestBody } from "@/lib/ingest/ingest-body";
import { catchUp } from "@/lib/pipeline/catch-up";
import { stringifyJson } from "@/lib/util/json";
import { perSecond, type Stage, secondsFor } from "./stage";
import { batchesOf, type Traffic } from "./traffic";

const COPIES = 8;

export async function measureGrading({ db, newProject }: Stage, traffic: Traffic): Promise<void> {
  const { id } = await newProject("grading");
  for (const batch of batchesOf(traffic, COPIES))
    await ingestBody(db, id, Buffer.from(stringifyJson(batch)), 0);
  await db.execute(sql`analyze`);

  const grading = await secondsFor(() => catchUp(db, id));
  const patterns = await secondsFor(() => followUp(db, id));
  const count = await db.$count(conversations, eq(conversations.projectId, id));
  console.log(`Conversations on one worker: ${perSecond(count, grading + patterns)}`);
  console.log(
    `  stitching, rules and classification ${perSecond(count, grading)}; signals and patterns ${perSecond(count, patterns)}`,
  );
}
