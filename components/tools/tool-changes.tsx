import { nameText, visibleText } from "@/components/conversations/visible-text";
import { cn } from "@/components/ui/cn";
import { Code } from "@/components/ui/code";
import type { ToolChange } from "@/lib/signals/drift/catalogue-diff";
import { truncate } from "@/lib/util/text";

function Side({ sign, text, className }: { sign: string; text: string | null; className: string }) {
  if (text === null) return null;
  return (
    <p className={cn("whitespace-pre-wrap rounded-md px-2.5 py-1.5 font-mono text-xs", className)}>
      {sign} {visibleText(truncate(text, 4000)) || "(blank)"}
    </p>
  );
}

function describePart(part: string | null, before: string | null): string {
  if (part !== null) return visibleText(part);
  return before === null ? "was added" : "was removed";
}

export function ToolChanges({ changes }: { changes: readonly ToolChange[] }) {
  return (
    <ul className="space-y-3">
      {changes.map(({ tool, part, before, after }) => (
        <li key={`${tool} ${part}`} className="wrap-anywhere space-y-1">
          <p>
            <Code>{nameText(tool)}</Code> {describePart(part, before)}
          </p>
          <Side sign="−" text={before} className="bg-danger/10" />
          <Side sign="+" text={after} className="bg-success/10" />
        </li>
      ))}
    </ul>
  );
}
