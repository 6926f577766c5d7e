import { RotateCw } from "lucide-react";
import { visibleText } from "@/components/conversations/visible-text";
import type { Retry } from "@/lib/screens/conversation/story/story";
import { plural } from "@/lib/util/text";

/** Only phrasing content, since it stands in a call's summary line. */
export function RetryChanges({ retry }: { retry: Retry }) {
  return (
    <span className="flex gap-1.5 text-muted text-xs leading-5">
      <RotateCw aria-hidden className="mt-1 size-3 shrink-0" />
      <span className="wrap-anywhere flex min-w-0 flex-wrap gap-x-3">
        <span>
          Retry of call {retry.of}
          {retry.changes.length === 0 && ", with the same arguments"}
        </span>
        {retry.changes.map(({ field, before, after }) => (
          <span key={field} className="font-mono">
            {before === null && "added "}
            {after === null && "dropped "}
            {visibleText(field)}: {before !== null && <del>{visibleText(before)}</del>}
            {before !== null && after !== null && " → "}
            {after !== null && <ins className="text-ink no-underline">{visibleText(after)}</ins>}
          </span>
        ))}
        {retry.moreChanges > 0 && <span>and {plural(retry.moreChanges, "more change")}</span>}
      </span>
    </span>
  );
}
