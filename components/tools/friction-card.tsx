import type { Slice } from "@/components/charts/slice";
import { visibleText } from "@/components/conversations/visible-text";
import { Card } from "@/components/ui/card";
import { Item, Items } from "@/components/ui/items";
import { TextLink } from "@/components/ui/link";
import { projectHref } from "@/lib/filters/filters";
import { SIGNALS } from "@/lib/model/signals";
import type { SignalExample } from "@/lib/screens/tools/friction";
import type { SignalTotal } from "@/lib/signals/suggestions";
import { plural, truncate } from "@/lib/util/text";
import { CallExcerpt } from "./call-excerpt";
import { SignalCount } from "./suggestions-card";

export interface ShownFriction {
  total: SignalTotal;
  examples: SignalExample[];
}

function Sequence({ slug, example }: { slug: string; example: SignalExample }) {
  const { conversationId, calls, more } = example;
  const ask = calls.find((call) => call.ask)?.ask;
  return (
    <div className="space-y-1 pt-1">
      <TextLink href={projectHref(slug, `conversations/${conversationId}`)}>
        {ask ? visibleText(truncate(ask, 200)) : "A conversation without an ask"}
      </TextLink>
      {calls.map((call) => (
        <CallExcerpt key={call.id} call={call} />
      ))}
      {more > 0 && <p className="text-muted text-xs">And {plural(more, "more call")}.</p>}
    </div>
  );
}

/** Examples of one kind are long and much alike, so all but the first are folded away. */
function Examples({ slug, examples }: { slug: string; examples: SignalExample[] }) {
  const [first, ...others] = examples.map((example) => (
    <Sequence key={example.calls[0]?.id} slug={slug} example={example} />
  ));
  return (
    <>
      {first}
      {others.length > 0 && (
        <details>
          <summary className="py-1 text-muted text-xs">
            {plural(others.length, "more example")}
          </summary>
          {others}
        </details>
      )}
    </>
  );
}

export function FrictionCard({
  slice,
  friction,
}: {
  slice: Slice;
  friction: readonly ShownFriction[];
}) {
  return (
    <Card
      title="Friction"
      description="Read what the agent meant by each call: what it had to find out belongs in the description."
    >
      {friction.length === 0 && <p className="text-muted">None was seen.</p>}
      <Items label="Friction">
        {friction.map(({ total, examples }) => (
          <Item key={`${total.kind} ${total.server}`}>
            <p className="font-medium">
              <SignalCount slice={slice} total={total} />
            </p>
            <p className="text-muted">{SIGNALS[total.kind].meaning}</p>
            <Examples slug={slice.slug} examples={examples} />
          </Item>
        ))}
      </Items>
    </Card>
  );
}
