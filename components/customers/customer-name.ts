import type { Slice } from "@/components/charts/slice";
import { nameText } from "@/components/conversations/visible-text";
import { projectHref } from "@/lib/filters/filters";
import { customerPath } from "@/lib/screens/customers/customer-path";

export function customerName(customer: string | null): string {
  return customer === null ? "No customer" : nameText(customer);
}

/** The path names the customer, so the query string does not. */
export function customerHref({ slug, filters }: Slice, customer: string | null): string {
  return projectHref(slug, customerPath(customer), { ...filters, customer: undefined });
}
