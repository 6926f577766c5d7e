import { and, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { evalCases } from "@/db/schema/evals";
import { isUuid } from "@/lib/access/input";
import type { Expectation } from "@/lib/model/evals";
import { UserError } from "@/lib/util/errors";
import { uuidOf } from "@/lib/util/hash";
import { storableText } from "@/lib/util/text";
import { type WrittenCase, writtenCaseSchema } from "./case-input";

/** A page that was opened before an erasure still shows the call. */
async function holdCall(tx: Database, projectId: string, id: string): Promise<void> {
  const held = await tx
    .select({ id: calls.id })
    .from(calls)
    .where(and(eq(calls.projectId, projectId), eq(calls.id, storableText(id))))
    .for("key share");
  if (held.length === 0) {
    throw new UserError(
      "not_found",
      "The call that this case began from has been erased. Reload the page.",
    );
  }
}

/** Gives the case's id. Registering the same case again brings it back, and adds none. */
export async function addWrittenCase(
  db: Database,
  projectId: string,
  input: WrittenCase,
  author: string,
  sourceCallId: string | null = null,
): Promise<string> {
  const written = writtenCaseSchema.parse(input);
  const { expectation, ...subject } = written;
  const id = uuidOf(sourceCallId === null ? subject : { ...subject, sourceCallId });
  await db.transaction(async (tx) => {
    if (sourceCallId !== null) await holdCall(tx, projectId, sourceCallId);
    await tx
      .insert(evalCases)
      .values({ ...written, projectId, id, author, sourceCallId })
      .onConflictDoUpdate({
        target: [evalCases.projectId, evalCases.id],
        set: { expectation, author, retiredAt: null },
      });
  });
  return id;
}

function isCase(projectId: string, id: string) {
  return isUuid(id) ? and(eq(evalCases.projectId, projectId), eq(evalCases.id, id)) : sql`false`;
}

export async function editCase(
  db: Database,
  projectId: string,
  id: string,
  change: { expectation: Expectation } | { retiredAt: Date | null },
): Promise<void> {
  const changed = await db
    .update(evalCases)
    .set(change)
    .where(isCase(projectId, id))
    .returning({ id: evalCases.id });
  if (changed.length === 0) throw new UserError("not_found", "This project has no such eval case.");
}
