import type { ReactNode } from "react";

/** A ruled list inside a card. */
export function Items({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul aria-label={label} className="divide-y">
      {children}
    </ul>
  );
}

export function Item({ children }: { children: ReactNode }) {
  return <li className="wrap-anywhere space-y-1.5 py-3 first:pt-0 last:pb-0">{children}</li>;
}

/** An item's small print, badges and buttons. */
export function ItemDetails({ children }: { children: ReactNode }) {
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">{children}</div>
  );
}
