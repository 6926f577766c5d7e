import type { Database } from "@/db/client";
import { satisfactionChange } from "@/lib/counts/rates";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters, SearchParams } from "@/lib/filters/filters";
import { pageWithin, parseTableState, type TableState } from "@/lib/filters/table-state";
import { type CustomerList, type CustomerRow, listCustomersSeveralWays } from "./customer-list";
import { CUSTOMER_SORTS, type CustomerListOptions, type CustomerSort } from "./customer-order";

const PAGE_SIZE = 50;
/** The steepest fall may be chance in a small customer, so the next few are looked at too. */
const FALLS_CONSIDERED = 20;

/** The key in the URL of the search by name. */
export const CUSTOMER_SEARCH = "name";

export interface CustomerTableState extends TableState<CustomerSort> {
  search: string;
}

/** Who needs attention, whatever the table's order, page and search. */
export interface CustomerFindings {
  mostFailures: CustomerRow | null;
  /** Of the falls in satisfaction that chance alone does not explain. */
  steepestFall: CustomerRow | null;
}

export interface CustomerRanking extends CustomerList {
  findings: CustomerFindings;
  pageSize: number;
  state: CustomerTableState;
}

export function parseCustomerTableState(params: SearchParams): CustomerTableState {
  const given =
    params instanceof URLSearchParams ? params.get(CUSTOMER_SEARCH) : params[CUSTOMER_SEARCH];
  const [search = ""] = [given ?? []].flat();
  return { ...parseTableState(params, CUSTOMER_SORTS, { sort: "failed", order: "desc" }), search };
}

export function listOptionsFor({ search, sort, order }: CustomerTableState): CustomerListOptions {
  return { search, sort, descending: order === "desc" };
}

const isNamed = ({ customer }: CustomerRow) => customer !== null;

function fell({ current, previous }: CustomerRow): boolean {
  const change = satisfactionChange(current, previous);
  return change !== null && change.difference < 0 && change.beyondChance;
}

/** One page of a table. A page past the end gives the last one. */
export async function rankCustomers(
  db: Database,
  project: ProjectScope,
  filters: Filters,
  wanted: CustomerTableState,
): Promise<CustomerRanking> {
  async function load(page: number): Promise<CustomerRanking> {
    const [list, byFailures, byChange] = await listCustomersSeveralWays(db, project, filters, [
      { ...listOptionsFor(wanted), limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE },
      // Two, since one of them may be the calls that name no customer.
      { sort: "failed", limit: 2 },
      { sort: "change", descending: false, limit: FALLS_CONSIDERED },
    ]);
    const findings = {
      mostFailures: byFailures.rows.filter(isNamed).find(({ tally }) => tally.fail > 0) ?? null,
      steepestFall: byChange.rows.filter(isNamed).find(fell) ?? null,
    };
    return { ...list, findings, pageSize: PAGE_SIZE, state: { ...wanted, page } };
  }

  const ranking = await load(wanted.page);
  if (ranking.rows.length > 0 || wanted.page === 1) return ranking;
  const { total } = await load(1);
  return load(pageWithin(total, PAGE_SIZE, wanted.page));
}
