import type { Slice } from "@/components/charts/slice";
import { nameText, visibleText } from "@/components/conversations/visible-text";
import { Card } from "@/components/ui/card";
import { Item, ItemDetails, Items } from "@/components/ui/items";
import { TextLink } from "@/components/ui/link";
import { projectHref } from "@/lib/filters/filters";
import { PATHS_READ, type UncalledTool } from "@/lib/screens/tools/paths";
import type { Sequence } from "@/lib/signals/sequences";
import { formatCount } from "@/lib/util/format";
import { plural, truncate } from "@/lib/util/text";
import { toolHref } from "./links";
import { SequenceLine } from "./suggestions-card";

const SHOWN = 6;
const ASKS_SHOWN = 2;

export function SequencesCard({
  slice,
  sequences,
}: {
  slice: Slice;
  sequences: readonly Sequence[];
}) {
  if (sequences.length === 0) return null;
  return (
    <Card
      title="Recurring sequences"
      description={`In the latest ${formatCount(PATHS_READ)} conversations at most.`}
    >
      <Items label="Sequences">
        {sequences.slice(0, SHOWN).map((sequence) => (
          <Item key={JSON.stringify(sequence.tools)}>
            <ItemDetails>
              <SequenceLine slice={slice} sequence={sequence} />
            </ItemDetails>
          </Item>
        ))}
      </Items>
    </Card>
  );
}

export function UncalledCard({ slice, tools }: { slice: Slice; tools: readonly UncalledTool[] }) {
  if (tools.length === 0) return null;
  const shown = tools.slice(0, SHOWN);
  const rest = tools.slice(SHOWN).map(({ tool }) => nameText(tool));
  return (
    <Card
      title={`${plural(tools.length, "tool")} never called`}
      description="With the asks that their names and descriptions fit."
    >
      <Items label="Tools never called">
        {shown.map(({ server, tool, conversations }) => (
          <Item key={JSON.stringify([server, tool])}>
            <TextLink href={toolHref(slice, { server, tool })} className="font-medium">
              {nameText(tool)}
            </TextLink>
            {conversations.length === 0 && <p className="text-muted text-xs">No ask fits it.</p>}
            {conversations.slice(0, ASKS_SHOWN).map(({ id, ask }) => (
              <p key={id} className="text-muted text-xs">
                <TextLink href={projectHref(slice.slug, `conversations/${id}`)}>
                  {visibleText(truncate(ask ?? "", 160))}
                </TextLink>
              </p>
            ))}
          </Item>
        ))}
      </Items>
      {rest.length > 0 && (
        <details className="wrap-anywhere mt-3 text-muted text-xs">
          <summary className="leading-6">And {rest.length} more</summary>
          {rest.join(", ")}
        </details>
      )}
    </Card>
  );
}
