import { PlainTable } from "@/components/charts/plain-table";
import type { Slice } from "@/components/charts/slice";
import { nameText } from "@/components/conversations/visible-text";
import { Card } from "@/components/ui/card";
import { TextLink } from "@/components/ui/link";
import type { RecoveryRow } from "@/lib/screens/tools/friction";
import { formatCount, formatDuration, NO_VALUE } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { toolHref } from "./links";

const SHOWN = 8;

function describeSpeed({ medianCalls, medianMs }: RecoveryRow): string {
  if (medianCalls === null) return NO_VALUE;
  return `${plural(Math.round(medianCalls), "call")}, ${formatDuration(medianMs ?? 0)}`;
}

export function RecoveriesCard({ slice, rows }: { slice: Slice; rows: readonly RecoveryRow[] }) {
  if (rows.length === 0) return null;
  return (
    <Card
      title="Recovery from errors"
      description="An agent has recovered when a later call to the same tool works. The errors at the top need guidance."
    >
      <PlainTable
        label="Recovery from errors"
        rows={rows.slice(0, SHOWN)}
        rowKey={({ server, tool, cause }) => JSON.stringify([server, tool, cause])}
        columns={[
          {
            header: "Error",
            cell: (row) => (
              <>
                <TextLink href={toolHref(slice, row)}>{nameText(row.tool)}</TextLink>{" "}
                <span className="text-muted">{row.cause.replaceAll("_", " ")}</span>
              </>
            ),
          },
          {
            header: "Recovered",
            cell: (row) => `${formatCount(row.recovered)} of ${formatCount(row.conversations)}`,
          },
          { header: "Median", cell: describeSpeed },
        ]}
      />
    </Card>
  );
}
