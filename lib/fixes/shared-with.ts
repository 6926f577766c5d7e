import type { Database } from "@/db/client";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";
import { loadImpacts } from "./impact";
import { listPatterns, type Pattern } from "./list-patterns";

/** A pattern with one customer's figures, and how far it reaches beyond them. */
export interface SharedPattern extends Pattern {
  otherCustomers: number;
  conversationsInAll: number;
}

/**
 * A customer's worst patterns, fixed or not. Others are counted without the filters, since a cause
 * that strikes them on other days or through another client is still shared.
 */
export async function loadSharedPatterns(
  db: Database,
  project: ProjectScope,
  filters: Filters & { customer: string | null },
  limit = 15,
): Promise<{ rows: SharedPattern[]; total: number }> {
  const { rows, total } = await listPatterns(db, project, filters, { shelf: "all", limit });
  const ids = rows.map(({ id }) => id);
  const inAll = await loadImpacts(db, project, {}, ids);
  return {
    total,
    rows: rows.map((own) => {
      const { customers, conversations } = inAll.get(own.id) ?? own;
      return {
        ...own,
        otherCustomers: customers - own.customers,
        conversationsInAll: conversations,
      };
    }),
  };
}
