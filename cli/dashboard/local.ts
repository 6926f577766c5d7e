import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { addCases, readCases } from "@/lib/api/evals";
import { confirmPattern } from "@/lib/evals/confirm-failure";
import { registerIn } from "@/lib/evals/register";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { writeFixBrief } from "@/lib/integrations/fix-brief";
import type { Config } from "@/lib/runtime/config";
import type { Dashboard } from "./dashboard";

export function localDashboard(db: Database, project: Project, config: Config): Dashboard {
  return {
    ...registerIn(db, project.id),
    listCases: async (pattern) => (await readCases(db, project.id, pattern)).items,
    addCases: async (author, cases) => (await addCases(db, project.id, { author, cases })).ids,
    confirmPattern: (pattern) => confirmPattern(db, project, pattern, "valueloop fix"),
    async fixQueue() {
      const { rows } = await listPatterns(db, project, {}, { owner: "engineering" });
      return rows.map(({ id }) => id);
    },
    fixBrief: (pattern) => writeFixBrief(db, project, config, pattern),
  };
}
