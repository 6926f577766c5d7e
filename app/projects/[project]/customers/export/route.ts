import { sessionRoute } from "@/app/_access/routes";
import { csvResponse } from "@/lib/api/csv";
import { customerColumns } from "@/lib/api/csv-columns";
import { parseFilters } from "@/lib/filters/filters";
import { listCustomers } from "@/lib/screens/customers/customer-list";
import { listOptionsFor, parseCustomerTableState } from "@/lib/screens/customers/customer-ranking";

export const GET = sessionRoute("viewer", async ({ nextUrl }, { db, project }) => {
  const filters = parseFilters(nextUrl.searchParams);
  const options = listOptionsFor(parseCustomerTableState(nextUrl.searchParams));
  const { rows, comparison } = await listCustomers(db, project, filters, options);
  return csvResponse(`${project.slug}-customers.csv`, customerColumns(comparison), rows);
});
