import { Drill } from "@/components/charts/drill";
import { PlainTable } from "@/components/charts/plain-table";
import type { Slice } from "@/components/charts/slice";
import { Card } from "@/components/ui/card";
import { ButtonLink } from "@/components/ui/link";
import { Term } from "@/components/ui/term";
import type { SharedPattern } from "@/lib/fixes/shared-with";
import { sum } from "@/lib/util/collections";
import { formatCount } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { sliceOf } from "./links";
import { listHref } from "./list-view";
import { failedColumn, PatternName } from "./pattern-cells";

interface SharedPatternsCardProps {
  /** Of one customer. */
  slice: Slice;
  /** How many of their conversations failed. */
  failures: number;
  patterns: { rows: SharedPattern[]; total: number };
}

export function SharedPatternsCard({ slice, failures, patterns }: SharedPatternsCardProps) {
  if (patterns.total === 0) return null;
  const everyone = { slug: slice.slug, filters: {} };
  const left = failures - sum(patterns.rows.map(({ failed }) => failed));
  return (
    <Card
      title="Which of their problems others share"
      description="A shared one points to the server. One that is theirs alone may lie in their data or set-up."
      actions={
        <ButtonLink href={listHref(slice, { owner: undefined, shelf: "all" })} size="sm">
          Their patterns ({formatCount(patterns.total)})
        </ButtonLink>
      }
    >
      <PlainTable
        label="Shared patterns"
        rows={patterns.rows}
        rowKey={({ id }) => id}
        columns={[
          {
            header: <Term name="pattern">Pattern</Term>,
            cell: (pattern) => <PatternName slice={everyone} pattern={pattern} />,
          },
          {
            header: "Conversations",
            cell: (row) => <Drill slice={sliceOf(slice, row.id)} count={row.conversations} />,
          },
          ...failedColumn(slice, patterns.rows),
          {
            header: "Shared with",
            cell: ({ otherCustomers }) =>
              otherCustomers > 0 ? plural(otherCustomers, "other customer") : "Theirs alone",
          },
          {
            header: "In all, unfiltered",
            cell: (row) => (
              <Drill slice={sliceOf(everyone, row.id)} count={row.conversationsInAll} />
            ),
            wideOnly: true,
          },
        ]}
      />
      {left > 0 && (
        <p className="mt-2 text-muted">
          Another {plural(left, "failure is", "failures are")} in smaller patterns.
        </p>
      )}
    </Card>
  );
}
