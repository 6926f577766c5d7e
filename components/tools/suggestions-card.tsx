import { Drill } from "@/components/charts/drill";
import type { Slice } from "@/components/charts/slice";
import { nameText } from "@/components/conversations/visible-text";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { Item, ItemDetails, Items } from "@/components/ui/items";
import { TextLink } from "@/components/ui/link";
import { projectHref } from "@/lib/filters/filters";
import { SIGNALS } from "@/lib/model/signals";
import type { Sequence } from "@/lib/signals/sequences";
import type { SignalTotal, Suggestion } from "@/lib/signals/suggestions";
import { formatBytes } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { toolHref } from "./links";

const SHOWN = 5;

export function SequenceLine({ slice, sequence }: { slice: Slice; sequence: Sequence }) {
  return (
    <>
      <Code>{sequence.tools.map(nameText).join(" → ")}</Code>
      <TextLink href={projectHref(slice.slug, `conversations/${sequence.exampleId}`)}>
        One of {plural(sequence.conversations, "conversation")}
      </TextLink>
    </>
  );
}

export function SignalCount({ slice, total }: { slice: Slice; total: SignalTotal }) {
  const { server, tool, kind, conversations, wastedCalls, wastedBytes } = total;
  const waste = [
    wastedCalls > 0 && plural(wastedCalls, "call"),
    wastedBytes > 0 && formatBytes(wastedBytes),
  ].filter(Boolean);
  const only = { signal: `${kind}:${tool}`, server: server ?? slice.filters.server };
  return (
    <span>
      <Drill slice={slice} only={only} count={conversations} className="underline">
        {SIGNALS[kind].label} in {plural(conversations, "conversation")}
      </Drill>
      {waste.length > 0 && `, where this could spare ${waste.join(" and ")}`}
    </span>
  );
}

export function SuggestionsCard({
  slice,
  suggestions,
}: {
  slice: Slice;
  suggestions: readonly Suggestion[];
}) {
  if (suggestions.length === 0) return null;
  return (
    <Card title="What the interface could offer" description="The best supported first.">
      <Items label="Suggestions">
        {suggestions.slice(0, SHOWN).map(({ title, advice, tool, evidence }) => (
          <Item key={JSON.stringify([title, evidence])}>
            <p className="font-medium">
              {title} for <TextLink href={toolHref(slice, { tool })}>{nameText(tool)}</TextLink>
            </p>
            <p>{advice}</p>
            <ItemDetails>
              {Array.isArray(evidence) ? (
                evidence.map((total) => (
                  <SignalCount key={`${total.kind} ${total.server}`} slice={slice} total={total} />
                ))
              ) : (
                <SequenceLine slice={slice} sequence={evidence} />
              )}
            </ItemDetails>
          </Item>
        ))}
      </Items>
    </Card>
  );
}
