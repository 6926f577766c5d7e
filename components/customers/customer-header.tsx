import { Gauge, Grid3x3 } from "lucide-react";
import type { Slice } from "@/components/charts/slice";
import { ButtonLink } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { barFilters, projectHref } from "@/lib/filters/filters";
import { customerName } from "./customer-name";

/** `slice` is that of the list that the reader came from. */
export function CustomerHeader({ slice, customer }: { slice: Slice; customer: string | null }) {
  const filters = barFilters(slice.filters);
  const theirs = { ...filters, customer };
  const links = [
    { label: "Their overview", Icon: Gauge, href: projectHref(slice.slug, "", theirs) },
    { label: "Their outcomes", Icon: Grid3x3, href: projectHref(slice.slug, "outcomes", theirs) },
  ];
  return (
    <PageHeader
      title={customerName(customer)}
      description={customer === null && "Conversations whose calls name no customer."}
      back={{ label: "Customers", href: projectHref(slice.slug, "customers", filters) }}
      actions={links.map(({ label, Icon, href }) => (
        <ButtonLink key={label} href={href}>
          <Icon aria-hidden />
          {label}
        </ButtonLink>
      ))}
    />
  );
}
