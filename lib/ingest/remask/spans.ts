import { isDeepStrictEqual } from "node:util";
import { and, eq, sql } from "drizzle-orm";
import { spans } from "@/db/schema/sources";
import { upsertMany } from "@/db/sql";
import { maskStoredCall } from "@/lib/privacy/mask-call";
import { Masker } from "@/lib/privacy/masker";
import { fromRecord } from "@/lib/readers/native/from-record";
import { toRecord } from "@/lib/readers/native/to-record";
import type { Step } from "./step";

const BATCH_SPANS = 100;

export const remaskSpans: Step = async (tx, { projectId, after }, masks) => {
  const isLeft = after ? sql`(${spans.traceId}, ${spans.spanId}) > ${after}` : undefined;
  const rows = await tx
    .select()
    .from(spans)
    .where(and(eq(spans.projectId, projectId), isLeft))
    .orderBy(spans.traceId, spans.spanId)
    .limit(BATCH_SPANS);

  const masker = new Masker(masks);
  const changed = rows.flatMap((row) => {
    const said = fromRecord(row.record);
    const masked = maskStoredCall(said, masker);
    if (isDeepStrictEqual(masked, said)) return [];
    const { tool, customer, user } = masked;
    return { ...row, tool: row.tool && tool, customer, user, record: toRecord(masked) };
  });
  await upsertMany(tx, spans, changed, ["tool", "customer", "user", "record"]);
  const last = rows.at(-1);
  return { after: last ? [last.traceId, last.spanId] : null };
};
