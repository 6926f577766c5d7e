import { visibleText } from "@/components/conversations/visible-text";
import { Card } from "@/components/ui/card";
import { Term } from "@/components/ui/term";
import { callAnchor } from "@/lib/screens/conversation/story/anchors";
import type { Glimpse, ReviewItem } from "@/lib/screens/review/review-item";
import { plural } from "@/lib/util/text";
import { useKeys } from "./use-keys";

const HEADING = "font-medium text-muted text-xs";

/** Opens the call, and the fold around it if it is in one. */
function showCall({ number }: Glimpse): void {
  const call = document.getElementById(callAnchor(number));
  for (const details of [call, call?.parentElement?.closest("details")]) {
    details?.setAttribute("open", "");
  }
  call?.scrollIntoView();
}

function GlimpseView({ title, glimpse }: { title: string; glimpse: Glimpse }) {
  return (
    <section aria-label={title} className="wrap-anywhere">
      <h2 className={HEADING}>
        {title}:{" "}
        <button
          type="button"
          className="link text-left leading-6"
          onClick={() => showCall(glimpse)}
        >
          call {glimpse.number}, {visibleText(glimpse.tool)}
        </button>
      </h2>
      <p className="line-clamp-2 font-mono text-muted text-xs">{visibleText(glimpse.arguments)}</p>
      <p className="line-clamp-4 font-mono text-xs">{visibleText(glimpse.output)}</p>
    </section>
  );
}

function Tools({ tools }: Pick<ReviewItem, "tools">) {
  if (tools.length === 0) {
    return (
      <p className="text-muted text-xs">
        No <Term name="catalogue" /> is known, so be slow to say that no tool could have done it.
      </p>
    );
  }
  return (
    <details className="text-xs">
      <summary className={`${HEADING} leading-6`}>{plural(tools.length, "tool")} on offer</summary>
      <ul className="wrap-anywhere space-y-1">
        {tools.map(({ name, description }) => (
          <li key={`${name} ${description}`}>
            <code>{visibleText(name)}</code>{" "}
            <span className="text-muted">{visibleText(description)}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}

/** What decides most conversations, kept in view however long this one is. */
export function ItemContext({ item }: { item: ReviewItem }) {
  const { lastResponse, lastWrite, witnesses, ownNotes } = item;
  const endsInWrite = lastResponse?.number === lastWrite?.number;
  useKeys({
    l: () => lastResponse && showCall(lastResponse),
    w: () => lastWrite && showCall(lastWrite),
  });
  return (
    <Card className="space-y-2 p-3">
      {lastResponse && (
        <GlimpseView
          title={endsInWrite ? "Last response and write" : "Last response"}
          glimpse={lastResponse}
        />
      )}
      {lastWrite && !endsInWrite && <GlimpseView title="Last write" glimpse={lastWrite} />}
      {witnesses.map(({ name, tool }) => (
        <p key={name} className="wrap-anywhere text-xs">
          <Term name="witness">Witness</Term>: in another conversation,{" "}
          <code>{visibleText(tool)}</code> showed this customer <code>{visibleText(name)}</code>.
        </p>
      ))}
      {ownNotes.map((note) => (
        <p key={note} className="wrap-anywhere text-xs">
          <span className={HEADING}>You noted earlier:</span> {visibleText(note)}
        </p>
      ))}
      <Tools tools={item.tools} />
    </Card>
  );
}
