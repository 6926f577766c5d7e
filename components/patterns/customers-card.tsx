import { Drill } from "@/components/charts/drill";
import { PlainTable } from "@/components/charts/plain-table";
import { customerHref, customerName } from "@/components/customers/customer-name";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { encodeName } from "@/lib/filters/filters";
import type { CustomerHit } from "@/lib/fixes/evidence";
import { sliceOf } from "./links";
import type { PatternProps } from "./pattern-header";

type CustomersCardProps = Omit<PatternProps, "canEdit"> & { customers: CustomerHit[] };

export function CustomersCard({ slice, pattern, customers }: CustomersCardProps) {
  if (pattern.customers === 0) return null;
  const isCut = pattern.customers > customers.length;
  return (
    <Card title="Who it hits" description={isCut && `The ${customers.length} that it hits most.`}>
      <PlainTable
        label="Customers"
        rows={customers}
        rowKey={({ customer }) => encodeName(customer)}
        columns={[
          {
            header: "Customer",
            cell: ({ customer }) => (
              <Link href={customerHref(slice, customer)} className="hover:underline">
                {customerName(customer)}
              </Link>
            ),
          },
          {
            header: "Conversations",
            cell: ({ customer, conversations }) => (
              <Drill slice={sliceOf(slice, pattern.id)} only={{ customer }} count={conversations} />
            ),
          },
        ]}
      />
    </Card>
  );
}
