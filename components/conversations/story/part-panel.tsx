import { Braces, Download } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { CopyButton } from "@/components/ui/copy-button";
import type { PartView } from "@/lib/screens/conversation/story/call-body";
import type { ShownText } from "@/lib/screens/conversation/story/shown";
import {
  type CallSource,
  fetchPieces,
  fetchWholePart,
  type PartSource,
  partUrl,
  useLoading,
} from "./call-source";
import { EvidenceNotes } from "./evidence-notes";
import { Problem } from "./gaps";
import { ShownValue } from "./shown-value";

interface PartPanelProps {
  label: string;
  anchor: string;
  view: PartView;
  source: CallSource;
}

/** The arguments, the response or the like: readable at first, and as stored on request. */
export function PartPanel({ label, anchor, view, source: call }: PartPanelProps) {
  const [raw, setRaw] = useState<ShownText | null>(null);
  const { problem, run } = useLoading();
  const source: PartSource = { ...call, part: view.part, view: raw ? "raw" : "readable" };

  async function showRaw(): Promise<void> {
    setRaw({ kind: "text", path: [], pieces: await fetchPieces({ ...source, view: "raw" }) });
  }

  return (
    <div id={anchor} className="group/part scroll-mt-(--pinned)">
      <div className="flex items-center text-muted text-xs">
        <h3 className="mr-auto font-medium">{label}</h3>
        <Button
          variant="ghost"
          size="sm"
          aria-pressed={raw !== null}
          className="aria-pressed:bg-accent-soft aria-pressed:text-accent"
          onClick={() => (raw ? setRaw(null) : run(showRaw))}
        >
          <Braces aria-hidden />
          Raw
        </Button>
        <CopyButton
          variant="ghost"
          size="icon"
          label={`Copy the ${view.part}`}
          text={() => fetchWholePart(source)}
        />
        <Button asChild variant="ghost" size="icon">
          <a href={partUrl({ ...source, view: "whole" })} download={`${anchor}.txt`}>
            <Download aria-hidden />
            <span className="sr-only">Download the {view.part}</span>
          </a>
        </Button>
      </div>
      <Problem message={problem} />
      <EvidenceNotes notes={view.notes} />
      <div
        className={cn(
          "wrap-anywhere rounded-md bg-subtle px-3 py-2 font-mono text-xs leading-5",
          "outline-accent group-target/part:outline-2",
          view.notes.length > 0 && "border-warning border-l-2",
        )}
      >
        <ShownValue key={source.view} shown={raw ?? view.shown} source={source} />
      </div>
    </div>
  );
}
