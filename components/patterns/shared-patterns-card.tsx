import { Drill } from "@/components/charts/drill";
import { PlainTable } from "@/components/charts/plain-table";
import { narrow, type Slice } from "@/components/charts/slice";
import { Card } from "@/components/ui/card";
import { ButtonLink } from "@/components/ui/link";
import { Term } from "@/components/ui/term";
import type { SharedPattern } from "@/lib/fixes/shared-with";
import { formatCount } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { patternsHref, sliceOf } from "./links";
import { failedColumn, PatternName } from "./pattern-cells";

interface SharedPatternsCardProps {
  /** Of one customer. */
  slice: Slice;
  patterns: { rows: SharedPattern[]; total: number };
}

export function SharedPatternsCard({ slice, patterns }: SharedPatternsCardProps) {
  if (patterns.total === 0) return null;
  const everyone = narrow(slice, { customer: undefined });
  return (
    <Card
      title="Which of their problems others share"
      description="A shared one points to the server. One that is theirs alone may lie in their data or set-up."
      actions={
        <ButtonLink href={patternsHref(slice)} size="sm">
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
            header: "In all",
            cell: (row) => (
              <Drill slice={sliceOf(everyone, row.id)} count={row.conversationsInAll} />
            ),
            wideOnly: true,
          },
        ]}
      />
    </Card>
  );
}
