import { z } from "zod";
import type { Database } from "@/db/client";
import { addWrittenCase } from "@/lib/evals/add-case";
import { writtenCaseSchema } from "@/lib/evals/case-input";
import { listCases } from "@/lib/evals/list-cases";
import { runnableCaseSchema } from "@/lib/evals/run-schemas";
import { requirePatternRow } from "@/lib/fixes/find-pattern";
import { validate } from "@/lib/readers/validate";

export const caseQuerySchema = z.object({
  pattern: z.string().optional().describe("Only the cases of the pattern with this id."),
});
export const caseListSchema = z.object({ items: z.array(runnableCaseSchema) });
export const caseIdsSchema = z.object({ ids: z.array(z.guid()) });
export const newCasesSchema = z.object({
  author: z.string().trim().min(1).max(200).describe("Who verified them."),
  cases: z.array(writtenCaseSchema).max(1_000),
});

export async function readCases(db: Database, projectId: string, pattern?: string) {
  const patternId = pattern && (await requirePatternRow(db, projectId, pattern)).id;
  // Parsing drops what only the screens use.
  return caseListSchema.parse({ items: await listCases(db, projectId, { patternId }) });
}

export function addCases(db: Database, projectId: string, given: unknown) {
  const { author, cases } = validate(newCasesSchema, given);
  return db.transaction(async (tx) => {
    const ids: string[] = [];
    for (const written of cases) ids.push(await addWrittenCase(tx, projectId, written, author));
    return { ids };
  });
}
