import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { addWrittenCase } from "@/lib/evals/add-case";
import { confirmFailure } from "@/lib/evals/confirm-failure";
import { listCases } from "@/lib/evals/list-cases";
import { registerIn } from "@/lib/evals/register";
import { runEvals } from "@/lib/evals/run";
import { connectTo } from "@/lib/evals/server-under-test";
import type { Filters } from "@/lib/filters/filters";
import { loadExamples } from "@/lib/fixes/examples";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { createDemoServer } from "./server/index";
import { FIX_DAY, releaseOn } from "./traffic/history";
import type { Release } from "./traffic/play";

/** Its warehouse is the one that the demo server has by default. */
const CUSTOMER = "Alderway Stores";
const CASES_PER_PATTERN = 2;

async function confirmFailures(db: Database, project: Project, author: string): Promise<void> {
  const filters: Filters = { customer: CUSTOMER, verdict: ["fail"] };
  const { rows } = await listPatterns(db, project, filters, { shelf: "all" });
  for (const { id: patternId, result } of rows.filter(({ failed }) => failed > 0)) {
    const examples = await loadExamples(db, { project, patternId, filters }, CASES_PER_PATTERN);
    for (const { revisionId } of examples) {
      if (revisionId)
        await confirmFailure(db, project.id, { revisionId, result, patternId, author });
    }
  }
}

async function runAgainstRelease(
  db: Database,
  projectId: string,
  release: Release,
  prediction: string,
) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createDemoServer(release).connect(far);
  const server = await connectTo(near);
  const cases = await listCases(db, projectId);
  const options = { label: `Release ${release.version}`, prediction };
  await runEvals(registerIn(db, projectId), server, cases, options).finally(server.close);
}

/** Confirms some failures, and runs them against the server before and after its one fix. */
export async function runDemoEvals(db: Database, project: Project, author: string): Promise<void> {
  await confirmFailures(db, project, author);
  const probe = { tool: "search_assets", arguments: { query: "orders" } };
  await addWrittenCase(
    db,
    project.id,
    { kind: "probe", ask: "Search finds the orders", calls: [probe] },
    author,
  );

  await runAgainstRelease(db, project.id, releaseOn(FIX_DAY - 1), "Every confirmed failure fails.");
  await runAgainstRelease(
    db,
    project.id,
    releaseOn(FIX_DAY),
    "The lineage cases pass, and no other changes.",
  );
}
