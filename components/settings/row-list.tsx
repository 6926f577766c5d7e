import type { ReactNode } from "react";

export function RowList({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul aria-label={label} className="divide-y rounded-lg border bg-surface">
      {children}
    </ul>
  );
}

interface RowProps {
  title: string;
  badges?: ReactNode;
  detail: ReactNode;
  /** The row's controls. */
  children?: ReactNode;
}

export function Row({ title, badges, detail, children }: RowProps) {
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-44">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <span className="wrap-anywhere font-medium">{title}</span>
          {badges}
        </p>
        <p className="mt-0.5 text-muted text-xs">{detail}</p>
      </div>
      {children}
    </li>
  );
}
