import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { proposeCases } from "@/lib/evals/confirm-failure";
import type { EvalCase } from "@/lib/evals/eval-case";
import {
  type CustomerHit,
  loadCustomersHit,
  loadVariants,
  type Variant,
} from "@/lib/fixes/evidence";
import { type Example, loadExamples } from "@/lib/fixes/examples";
import { findPattern } from "@/lib/fixes/find-pattern";
import type { FullPattern } from "@/lib/fixes/list-patterns";
import type { Config } from "@/lib/runtime/config";
import { UserError } from "@/lib/util/errors";
import { dashboardUrl } from "./links";

const SHOWN = { customers: 8, variants: 5, examples: 3 };

/** All that a ticket or a fix brief says of a pattern. */
export interface Dossier {
  pattern: FullPattern;
  customers: CustomerHit[];
  variants: Variant[];
  examples: Example[];
  cases: EvalCase[];
  timeZone: string;
  urlOf(path: string): string | null;
}

export async function loadDossier(
  db: Database,
  project: Project,
  config: Config,
  id: string,
): Promise<Dossier> {
  const pattern = await findPattern(db, project, id);
  if (!pattern) throw new UserError("not_found", "This project has no such pattern.");
  const slice = { project, patternId: pattern.id, filters: {} };
  return {
    pattern,
    customers: await loadCustomersHit(db, slice, SHOWN.customers),
    variants: await loadVariants(db, slice, SHOWN.variants),
    examples: await loadExamples(db, slice, SHOWN.examples),
    cases: await proposeCases(db, project, pattern.id),
    timeZone: project.timeZone,
    urlOf: (path) => dashboardUrl(config, project.slug, path),
  };
}
