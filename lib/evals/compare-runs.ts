import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type EvalResultRow, type EvalRunRow, evalResults, evalRuns } from "@/db/schema/evals";
import { diffCatalogues, type ToolChange } from "@/lib/signals/drift/catalogue-diff";
import type { EvalCase } from "./eval-case";
import { listCases } from "./list-cases";

export interface LoadedRun extends EvalRunRow {
  results: EvalResultRow[];
}

export interface ComparedCase {
  evalCase: EvalCase;
  result: EvalResultRow;
  earlier: EvalResultRow | null;
  move: "fixed" | "broke" | null;
}

export interface RunComparison {
  run: LoadedRun;
  base: LoadedRun | null;
  /** What broke first, then what still fails, then what was fixed. */
  cases: ComparedCase[];
  toolChanges: ToolChange[];
}

async function loadRun(db: Database, projectId: string, number: number): Promise<LoadedRun | null> {
  const [run] = await db
    .select()
    .from(evalRuns)
    .where(and(eq(evalRuns.projectId, projectId), eq(evalRuns.number, number)));
  if (!run) return null;
  const inRun = and(eq(evalResults.projectId, projectId), eq(evalResults.runId, run.id));
  return { ...run, results: await db.select().from(evalResults).where(inRun) };
}

function moveOf(earlier: EvalResultRow | null, { status }: EvalResultRow): ComparedCase["move"] {
  if (earlier?.status === "failed" && status === "passed") return "fixed";
  return earlier?.status === "passed" && status === "failed" ? "broke" : null;
}

function urgencyOf({ move, result }: ComparedCase): number {
  return ["broke", "failed", "error", "fixed", "passed"]
    .reverse()
    .indexOf(move ?? result.status ?? "");
}

export async function compareRuns(
  db: Database,
  projectId: string,
  number: number,
  baseNumber: number,
): Promise<RunComparison | null> {
  const run = await loadRun(db, projectId, number);
  if (!run) return null;
  const base = await loadRun(db, projectId, baseNumber);
  const ids = run.results.map(({ caseId }) => caseId);
  const cases = (await listCases(db, projectId, { ids, withRetired: true })).flatMap((evalCase) => {
    const itsResult = ({ caseId }: EvalResultRow) => caseId === evalCase.id;
    const result = run.results.find(itsResult);
    const earlier = base?.results.find(itsResult) ?? null;
    return result ? [{ evalCase, result, earlier, move: moveOf(earlier, result) }] : [];
  });
  return {
    run,
    base,
    cases: cases.sort((a, b) => urgencyOf(b) - urgencyOf(a)),
    toolChanges: base ? diffCatalogues(base.tools, run.tools) : [],
  };
}
