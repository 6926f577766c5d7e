import { sessionRoute } from "@/app/_access/routes";
import { listCustomers } from "@/lib/analytics/customer-list";
import { listOptionsFor, parseCustomerTableState } from "@/lib/analytics/customer-ranking";
import { parseFilters } from "@/lib/analytics/filters";
import { csvResponse } from "@/lib/api/csv";
import { customerColumns } from "@/lib/api/tally-csv";

export const GET = sessionRoute("viewer", async ({ nextUrl }, { db, project }) => {
  const filters = parseFilters(nextUrl.searchParams);
  const options = listOptionsFor(parseCustomerTableState(nextUrl.searchParams));
  const { rows, comparison } = await listCustomers(db, project, filters, options);
  return csvResponse(`${project.slug}-customers.csv`, customerColumns(comparison), rows);
});
