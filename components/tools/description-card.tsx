import type { Slice } from "@/components/charts/slice";
import { nameText, visibleText } from "@/components/conversations/visible-text";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { Item, Items } from "@/components/ui/items";
import { TextLink } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { ToolDefinition } from "@/lib/model/catalogue";
import { type CatalogueRow, latestOfEach } from "@/lib/signals/catalogue-history";
import { checkDescription, DESCRIPTION_LIMIT } from "@/lib/signals/descriptions";
import { formatCount } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { toolHref } from "./links";

export function DescriptionCard({ definition }: { definition: ToolDefinition | null }) {
  if (!definition) {
    return (
      <Card title="Description">
        <p className="text-muted">
          No catalogue lists this tool. The kit sends one, and so does{" "}
          <Code>PUT /api/v1/tools</Code>.
        </p>
      </Card>
    );
  }
  const { isMissing, shown, cut, bareArguments } = checkDescription(definition);
  return (
    <Card title="Description" description="All that an agent knows of the tool before it calls it.">
      <div className="wrap-anywhere space-y-3">
        {isMissing ? (
          <Notice tone="warning">It has no description.</Notice>
        ) : (
          <p className="whitespace-pre-line">{visibleText(shown)}</p>
        )}
        {cut && (
          <Notice tone="warning">
            <p className="font-medium">
              Claude Code passes on {formatCount(DESCRIPTION_LIMIT)} characters. Its model never
              sees this:
            </p>
            <p className="whitespace-pre-line">{visibleText(cut)}</p>
          </Notice>
        )}
        {bareArguments.length > 0 && (
          <Notice>
            Nothing explains these arguments: {bareArguments.map(nameText).join(", ")}.
          </Notice>
        )}
      </div>
    </Card>
  );
}

/** The tools whose descriptions are missing or cut. */
export function DescriptionFaultsCard({
  slice,
  catalogues,
}: {
  slice: Slice;
  catalogues: readonly CatalogueRow[];
}) {
  const faults = latestOfEach(catalogues)
    .filter(({ server }) => !slice.filters.server || server === slice.filters.server)
    .flatMap(({ server, tools }) =>
      tools.map((tool) => ({ server, tool: tool.name, ...checkDescription(tool) })),
    )
    .filter(({ isMissing, cut }) => isMissing || cut);
  if (faults.length === 0) return null;
  return (
    <Card title="Descriptions to mend">
      <Items label="Descriptions to mend">
        {faults.map((fault) => (
          <Item key={JSON.stringify([fault.server, fault.tool])}>
            <TextLink href={toolHref(slice, fault)}>{nameText(fault.tool)}</TextLink>{" "}
            {fault.isMissing
              ? "has no description"
              : `loses its last ${plural(fault.cut.length, "character")} in Claude Code`}
          </Item>
        ))}
      </Items>
    </Card>
  );
}
