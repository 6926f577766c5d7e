import { Drill } from "@/components/charts/drill";
import { PlainTable } from "@/components/charts/plain-table";
import type { Slice } from "@/components/charts/slice";
import { Card } from "@/components/ui/card";
import { ButtonLink } from "@/components/ui/link";
import { Term } from "@/components/ui/term";
import type { PatternPage } from "@/lib/fixes/list-patterns";
import { formatCount } from "@/lib/util/format";
import { patternsHref, sliceOf } from "./links";
import { failedColumn, PatternName } from "./pattern-cells";

export function TopPatternsCard({ slice, patterns }: { slice: Slice; patterns: PatternPage }) {
  if (patterns.total === 0) return null;
  return (
    <Card
      title="What to fix first"
      description="The root causes that reach the most conversations and customers for the least effort."
      actions={
        <ButtonLink href={patternsHref(slice)} size="sm">
          All patterns ({formatCount(patterns.total)})
        </ButtonLink>
      }
    >
      <PlainTable
        label="Top patterns"
        rows={patterns.rows}
        rowKey={({ id }) => id}
        columns={[
          {
            header: <Term name="pattern">Pattern</Term>,
            cell: (pattern) => <PatternName slice={slice} pattern={pattern} />,
          },
          {
            header: "Conversations",
            cell: (row) => <Drill slice={sliceOf(slice, row.id)} count={row.conversations} />,
          },
          ...failedColumn(slice, patterns.rows),
          { header: "Customers", cell: (row) => formatCount(row.customers), wideOnly: true },
        ]}
      />
    </Card>
  );
}
