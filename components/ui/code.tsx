import type { ReactNode } from "react";

/** A command or a field's name, within prose. */
export function Code({ children }: { children: ReactNode }) {
  return (
    <code className="rounded bg-subtle px-1 py-px font-mono text-ink text-xs">{children}</code>
  );
}
