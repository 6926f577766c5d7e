import type { RunnableCase } from "@/lib/evals/eval-case";
import type { Register } from "@/lib/evals/register";
import type { FixBrief } from "@/lib/integrations/fix-brief";
import { getConfig } from "@/lib/runtime/config";
import { UserError } from "@/lib/util/errors";
import { existingProject } from "../project";
import { withDatabase } from "../with-database";
import { localDashboard } from "./local";
import { remoteDashboard } from "./remote";

/** What `eval` and `fix` need of a project. They often run in CI, far from its database. */
export interface Dashboard extends Register {
  listCases(pattern?: string): Promise<RunnableCase[]>;
  addCases(author: string, cases: unknown): Promise<string[]>;
  /** Makes cases of the pattern's examples, if it has none. */
  confirmPattern(pattern: string): Promise<unknown>;
  /** The ids of engineering's patterns, the one to fix first at the top. */
  fixQueue(): Promise<string[]>;
  fixBrief(pattern: string): Promise<FixBrief>;
}

/** Over HTTP when VALUELOOP_URL is set, and otherwise on the database. */
export function withDashboard<Value>(
  project: string | undefined,
  work: (dashboard: Dashboard) => Promise<Value>,
): Promise<Value> {
  const config = getConfig();
  const { VALUELOOP_URL: url, VALUELOOP_KEY: key } = config;
  if (!url) {
    return withDatabase(async (db) =>
      work(localDashboard(db, await existingProject(db, project), config)),
    );
  }
  if (!key)
    throw new UserError(
      "invalid_input",
      "Set VALUELOOP_KEY to a key with the scopes read and evals.",
    );
  if (project !== undefined) {
    throw new UserError("invalid_input", "With VALUELOOP_URL set, the key decides the project.");
  }
  return work(remoteDashboard(url, key));
}
