import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import type { Drift } from "@/db/schema/signals";
import { proposeCases } from "@/lib/evals/confirm-failure";
import { type EvalCase, isReady } from "@/lib/evals/eval-case";
import {
  type CustomerHit,
  loadCustomersHit,
  loadVariants,
  type Variant,
} from "@/lib/fixes/evidence";
import { type Example, loadExamples } from "@/lib/fixes/examples";
import { findPattern } from "@/lib/fixes/find-pattern";
import type { FullPattern } from "@/lib/fixes/list-patterns";
import { isHarmful } from "@/lib/patterns/sources/drift";
import type { Config } from "@/lib/runtime/config";
import { listDrifts } from "@/lib/signals/drift/check-drift";
import { UserError } from "@/lib/util/errors";
import { dashboardUrl } from "./links";

const SHOWN = { customers: 8, variants: 5, examples: 3 };

/** All that a ticket or a fix brief says of a pattern. */
export interface Dossier {
  pattern: FullPattern;
  customers: CustomerHit[];
  variants: Variant[];
  examples: Example[];
  /** Only those that can be run, and so fail on the fault. */
  cases: EvalCase[];
  /** The changes in its tools' answers that a drift's pattern stands for. */
  drifts: Drift[];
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
  const variants = await loadVariants(db, slice, SHOWN.variants);
  const drifts = pattern.kind === "drift" ? await listDrifts(db, project.id) : [];
  return {
    pattern,
    customers: await loadCustomersHit(db, slice, SHOWN.customers),
    variants,
    examples: await loadExamples(db, slice, SHOWN.examples),
    cases: (await proposeCases(db, project, pattern.id)).filter(isReady),
    drifts: drifts.filter(
      (drift) =>
        isHarmful(drift) &&
        drift.server === pattern.server &&
        variants.some(({ tool, wording }) => tool === drift.tool && wording === drift.field),
    ),
    timeZone: project.timeZone,
    urlOf: (path) => dashboardUrl(config, project.slug, path),
  };
}
