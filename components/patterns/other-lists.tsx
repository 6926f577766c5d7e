import { Drill } from "@/components/charts/drill";
import { PlainTable } from "@/components/charts/plain-table";
import type { Slice } from "@/components/charts/slice";
import { Card } from "@/components/ui/card";
import { ButtonLink } from "@/components/ui/link";
import type { PatternGroup, PatternPage } from "@/lib/fixes/list-patterns";
import { formatCount } from "@/lib/util/format";
import { sliceOf } from "./links";
import type { ListView } from "./list-view";
import { listHref } from "./list-view";
import { failedColumn, PatternName } from "./pattern-cells";

export const GROUP_TITLES: Record<PatternGroup, string> = {
  failing: "What fails users",
  harmless: "Not known to fail anyone",
  single: "Seen in one conversation",
};

interface OtherListProps {
  slice: Slice;
  /** The view that lists all of them. */
  view: ListView & { group: PatternGroup };
  page: PatternPage;
}

/** The first few of a group that is not the one in the table. Those of one conversation are folded. */
export function OtherList({ slice, view, page: { rows, total } }: OtherListProps) {
  if (total === 0) return null;
  const title = GROUP_TITLES[view.group];
  return (
    <Card>
      <details open={view.group !== "single"}>
        <summary className="font-semibold text-base">
          {title} <span className="font-normal text-muted">{formatCount(total)}</span>
        </summary>
        <PlainTable
          label={title}
          rows={rows}
          rowKey={({ id }) => id}
          columns={[
            { header: "Pattern", cell: (row) => <PatternName slice={slice} pattern={row} /> },
            ...failedColumn(slice, rows),
            {
              header: "Conversations",
              cell: (row) => <Drill slice={sliceOf(slice, row.id)} count={row.conversations} />,
            },
            { header: "Wasted calls", cell: (row) => formatCount(row.wastedCalls), wideOnly: true },
          ]}
        />
        {total > rows.length && (
          <ButtonLink href={listHref(slice, view)} size="sm" className="mt-2">
            Show all {formatCount(total)}
          </ButtonLink>
        )}
      </details>
    </Card>
  );
}
