import { between } from "drizzle-orm";
import type { Database } from "@/db/client";
import { toolUses } from "@/db/schema/signals";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { CatalogueRow } from "@/lib/signals/catalogue-history";
import { diffCatalogues, type ToolChange } from "@/lib/signals/drift/catalogue-diff";
import { loadToolRows, type ToolRow } from "./tool-list";

export const DAYS_EITHER_SIDE = 14;
const CHANGES_SHOWN = 3;

export interface CatalogueChange {
  version: number;
  at: Date;
  changes: ToolChange[];
  before: ToolRow | null;
  after: ToolRow | null;
}

/** The latest versions in which a tool changed, with its figures on either side. */
export async function loadCatalogueChanges(
  db: Database,
  project: ProjectScope,
  key: { server: string | null | undefined; tool: string },
  versions: readonly CatalogueRow[],
): Promise<CatalogueChange[]> {
  const itself = ({ tools }: CatalogueRow) => tools.filter(({ name }) => name === key.tool);
  const steps = versions
    .flatMap((next, place) => {
      const last = versions[place - 1];
      const changes = last ? diffCatalogues(itself(last), itself(next)) : [];
      return changes.length > 0 ? [{ version: next.version, at: next.receivedAt, changes }] : [];
    })
    .reverse();

  async function figures(from: number, until: number): Promise<ToolRow | null> {
    const during = between(toolUses.firstCalledAt, new Date(from), new Date(until - 1));
    return (await loadToolRows(db, project, key, during))[0] ?? null;
  }

  const reach = DAYS_EITHER_SIDE * 86_400_000;
  return Promise.all(
    steps.slice(0, CHANGES_SHOWN).map(async (step, place) => {
      const at = step.at.getTime();
      // Each side stops at the tool's next change.
      const from = Math.max(at - reach, steps[place + 1]?.at.getTime() ?? 0);
      const until = Math.min(at + reach, steps[place - 1]?.at.getTime() ?? Infinity);
      return { ...step, before: await figures(from, at), after: await figures(at, until) };
    }),
  );
}
