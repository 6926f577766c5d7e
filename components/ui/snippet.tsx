import { CopyButton } from "./copy-button";

/** Lines to copy into a terminal or a file. */
export function Snippet({ children }: { children: string }) {
  return (
    <div className="relative min-w-0 rounded-md border bg-subtle">
      <pre className="wrap-anywhere whitespace-pre-wrap p-3 pr-11 font-mono text-xs">
        {children}
      </pre>
      <CopyButton
        text={children}
        size="icon"
        variant="ghost"
        className="absolute top-1.5 right-1.5"
      />
    </div>
  );
}
