import { PlainTable } from "@/components/charts/plain-table";
import { Card } from "@/components/ui/card";
import { Item, Items } from "@/components/ui/items";
import { Time } from "@/components/ui/time";
import { formatSatisfaction, formatShare } from "@/lib/counts/wording";
import { type CatalogueChange, DAYS_EITHER_SIDE } from "@/lib/screens/tools/catalogue-changes";
import type { ToolRow } from "@/lib/screens/tools/tool-list";
import { formatCount, NO_VALUE } from "@/lib/util/format";
import { ToolChanges } from "./tool-changes";

const FIGURES: Record<string, (row: ToolRow) => string> = {
  Calls: (row) => formatCount(row.calls),
  Errors: (row) => formatShare(row.errors, row.calls),
  Empty: (row) => formatShare(row.empties, row.calls),
  "Conversations with friction": (row) => formatShare(row.withFriction, row.tally.conversations),
  Satisfaction: ({ tally }) =>
    tally.measurable === 0
      ? NO_VALUE
      : `${formatSatisfaction(tally)} of ${formatCount(tally.measurable)}`,
};

export function DefinitionChangesCard({
  changes,
  timeZone,
}: {
  changes: readonly CatalogueChange[];
  timeZone: string;
}) {
  if (changes.length === 0) return null;
  return (
    <Card
      title="Changes to its definition"
      description={`With up to ${DAYS_EITHER_SIDE} days of traffic on either side.`}
    >
      <Items label="Catalogue versions">
        {changes.map(({ version, at, changes: parts, before, after }) => (
          <Item key={version}>
            <p className="font-medium">
              Catalogue {version}, <Time value={at} timeZone={timeZone} />
            </p>
            <ToolChanges changes={parts} />
            <PlainTable
              label={`Before and after catalogue ${version}`}
              rows={Object.entries(FIGURES)}
              rowKey={([name]) => name}
              columns={[
                { header: "Figure", cell: ([name]) => name },
                { header: "Before", cell: ([, show]) => (before ? show(before) : NO_VALUE) },
                { header: "After", cell: ([, show]) => (after ? show(after) : NO_VALUE) },
              ]}
            />
          </Item>
        ))}
      </Items>
    </Card>
  );
}
