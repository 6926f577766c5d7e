import { Highlighter } from "lucide-react";
import { visibleText } from "@/components/conversations/visible-text";
import type { EvidenceNote } from "@/lib/screens/conversation/story/call-body";

export function EvidenceNotes({ notes }: { notes: EvidenceNote[] }) {
  return notes.map(({ note, quote }) => (
    <p key={`${note} ${quote}`} className="my-1 flex gap-1.5 font-normal text-xs">
      <Highlighter aria-hidden className="mt-0.5 size-3 shrink-0 text-warning" />
      <span className="wrap-anywhere">
        <strong className="font-medium">Evidence:</strong> {visibleText(note)}{" "}
        {quote && <mark className="font-mono">{visibleText(quote)}</mark>}
      </span>
    </p>
  ));
}
