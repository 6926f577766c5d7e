import type { Database } from "@/db/client";
import { unservedIn } from "@/lib/counts/rates";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters, SearchParams } from "@/lib/filters/filters";
import { pageWithin, parseTableState, type TableState } from "@/lib/filters/table-state";
import type { Pattern } from "@/lib/fixes/list-patterns";
import { groupOf, listPatterns } from "@/lib/fixes/list-patterns";
import { usersFailedBy } from "@/lib/fixes/rank";
import { withMost } from "@/lib/util/collections";
import { type CustomerList, type CustomerRow, listCustomersSeveralWays } from "./customer-list";
import { CUSTOMER_SORTS, type CustomerListOptions, type CustomerSort } from "./customer-order";

const PAGE_SIZE = 50;
/** Enough to find the ties, and the steepest of the falls that are best supported. */
const CONSIDERED = 20;

/** The key in the URL of the search by name. */
export const CUSTOMER_SEARCH = "name";

export interface CustomerTableState extends TableState<CustomerSort> {
  search: string;
}

/** Who needs attention, whatever the table's order, page and search. */
export interface CustomerFindings {
  /** Several where they are tied, as with the next. */
  mostFailures: CustomerRow[];
  /** Of the falls in satisfaction that are clear. */
  steepestFall: CustomerRow[];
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

/** In whole points, as it is shown. */
function clearFall({ change }: CustomerRow): number {
  return change?.isClear ? Math.round(-100 * change.difference) : 0;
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
      { sort: "failed", limit: CONSIDERED },
      { sort: "evidence", descending: false, limit: CONSIDERED },
    ]);
    const findings = {
      mostFailures: withMost(byFailures.rows.filter(isNamed), ({ tally }) => unservedIn(tally)),
      steepestFall: withMost(byChange.rows.filter(isNamed), clearFall),
    };
    return { ...list, findings, pageSize: PAGE_SIZE, state: { ...wanted, page } };
  }

  const ranking = await load(wanted.page);
  if (ranking.rows.length > 0 || wanted.page === 1) return ranking;
  const { total } = await load(1);
  return load(pageWithin(total, PAGE_SIZE, wanted.page));
}

/** Of the one customer with the most failures. Null unless it failed several, and more than the next. */
export async function loadWorstCause(
  db: Database,
  project: ProjectScope,
  filters: Filters,
  { mostFailures: [worst, tied] }: CustomerFindings,
): Promise<Pattern | null> {
  if (!worst || tied) return null;
  const theirs = { ...filters, customer: worst.customer };
  const [first, next] = (await listPatterns(db, project, theirs, { limit: 2 })).rows;
  return first &&
    groupOf(first) === "failing" &&
    usersFailedBy(first) > (next ? usersFailedBy(next) : 0)
    ? first
    : null;
}
