import { sayMeaningAction } from "@/actions/tools";
import { conversationsHref, type Slice } from "@/components/charts/slice";
import { GAVE_BADGES } from "@/components/conversations/story/output-badge";
import { visibleText } from "@/components/conversations/visible-text";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Item, ItemDetails, Items } from "@/components/ui/items";
import { TextLink } from "@/components/ui/link";
import { RECENT_CONVERSATIONS } from "@/lib/screens/tools/recent-calls";
import type { StockReply } from "@/lib/screens/tools/stock-replies";
import { plural } from "@/lib/util/text";
import { MeaningButtons } from "./meaning-buttons";

interface StockRepliesProps {
  slice: Slice;
  replies: readonly StockReply[];
  canEdit: boolean;
}

export function StockRepliesCard({ slice, replies, canEdit }: StockRepliesProps) {
  if (replies.length === 0) return null;
  const advice = canEdit
    ? " If one is unclear or misread, say what it means, and its conversations are graded again."
    : "";
  return (
    <Card
      title="Stock replies"
      description={`Short replies that it gave to many different arguments, in its latest ${RECENT_CONVERSATIONS} conversations.${advice}`}
    >
      <Items label="Stock replies">
        {replies.map(({ key, template, calls, differentArguments, readAs, said }) => {
          const words = visibleText(template) || "(no text)";
          return (
            <Item key={key}>
              <p className="font-mono text-sm">{words}</p>
              <ItemDetails>
                <Badge {...GAVE_BADGES[said?.meaning ?? readAs]} />
                {calls > 0 && (
                  <TextLink href={conversationsHref(slice, { reply: key })}>
                    {plural(calls, "call")}, with {plural(differentArguments, "set")} of arguments
                  </TextLink>
                )}
                {said && <span>Said by {said.by}</span>}
                {canEdit && (
                  <MeaningButtons
                    reply={words}
                    chosen={said?.meaning ?? null}
                    say={sayMeaningAction.bind(null, slice.slug, key)}
                  />
                )}
              </ItemDetails>
            </Item>
          );
        })}
      </Items>
    </Card>
  );
}
