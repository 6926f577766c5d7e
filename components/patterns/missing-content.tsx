import { Download } from "lucide-react";
import { PlainTable } from "@/components/charts/plain-table";
import type { Slice } from "@/components/charts/slice";
import { nameText } from "@/components/conversations/visible-text";
import { customerName } from "@/components/customers/customer-name";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { encodeName, projectHref } from "@/lib/filters/filters";
import type { MissingThing } from "@/lib/screens/customers/missing-content";
import { groupBy } from "@/lib/util/collections";
import { formatCount, NO_VALUE } from "@/lib/util/format";

export const MISSING_SHOWN = 500;

function ExportButton({ slice: { slug, filters }, label }: { slice: Slice; label: string }) {
  return (
    <Button asChild size="sm">
      <a href={projectHref(slug, "patterns/missing-content", filters)} download>
        <Download aria-hidden />
        {label}
      </a>
    </Button>
  );
}

interface MissingContentProps {
  slice: Slice;
  things: MissingThing[];
  timeZone: string;
}

function CustomersList({ slice, things, timeZone }: MissingContentProps) {
  const customer = things[0]?.customer ?? null;
  const name = customerName(customer);
  const own = { ...slice, filters: { ...slice.filters, customer } };
  const latestHref = (row: MissingThing) =>
    projectHref(slice.slug, `conversations/${row.latestConversationId}`);
  return (
    <Card title={name} actions={<ExportButton slice={own} label="Export for their admins" />}>
      <PlainTable
        label={`Missing content: ${name}`}
        rows={things}
        rowKey={({ thing, field }) => JSON.stringify([thing, field])}
        columns={[
          {
            header: "Asked about",
            cell: ({ thing, likely }) => (
              <>
                {nameText(thing)}{" "}
                {likely && (
                  <Badge title="It was not found, and no verdict says yet that it is missing.">
                    Likely
                  </Badge>
                )}
              </>
            ),
          },
          { header: "Blank", cell: ({ field }) => nameText(field ?? NO_VALUE) },
          { header: "Times", cell: (row) => formatCount(row.conversations) },
          {
            header: "Last asked",
            cell: (row) => (
              <Link href={latestHref(row)} className="hover:underline">
                <Time value={row.lastAsked} timeZone={timeZone} format="date" />
              </Link>
            ),
          },
        ]}
      />
    </Card>
  );
}

/** For each customer, the things that its own admins can fill in. */
export function MissingContent({ slice, things, timeZone }: MissingContentProps) {
  if (things.length === 0) return null;
  const lists = groupBy(things.slice(0, MISSING_SHOWN), ({ customer }) => encodeName(customer));
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2 pt-2">
        <h2 className="font-semibold text-base">What each customer can fill in</h2>
        <ExportButton slice={slice} label="Export all" />
      </div>
      {things.length > MISSING_SHOWN && (
        <Notice>
          These are the first {MISSING_SHOWN} things. Choose a customer, or export them all.
        </Notice>
      )}
      <div className="grid items-start gap-4 lg:grid-cols-2">
        {[...lists].map(([key, list]) => (
          <CustomersList key={key} slice={slice} things={list} timeZone={timeZone} />
        ))}
      </div>
    </>
  );
}
