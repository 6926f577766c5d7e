import { cutNotice, TALLY_COLUMNS, tallyCells } from "@/lib/report/cells";
import { type ReportSubject, type Section, TOP_ROWS } from "@/lib/report/section";
import { listCustomers } from "@/lib/screens/customers/customer-list";

export async function customersSection({ db, project }: ReportSubject): Promise<Section | null> {
  const { rows, total } = await listCustomers(db, project, {}, { limit: TOP_ROWS });
  if (rows.every(({ customer }) => customer === null)) return null;
  return {
    title: "Customers",
    sentences: ["Those with the most failures come first.", ...cutNotice(total, "customers")],
    table: {
      columns: [{ heading: "Customer" }, ...TALLY_COLUMNS],
      rows: rows.map(({ customer, tally }) => [customer ?? "No customer", ...tallyCells(tally)]),
    },
  };
}
