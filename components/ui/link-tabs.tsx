import Link from "next/link";
import type { ReactNode } from "react";
import { cn } from "./cn";

export interface LinkTab {
  label: ReactNode;
  href: string;
  isCurrent: boolean;
}

export function LinkTabs({ label, tabs }: { label: string; tabs: readonly LinkTab[] }) {
  return (
    <nav aria-label={label} className="flex flex-wrap gap-x-5 border-b">
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          prefetch={false}
          aria-current={tab.isCurrent ? "page" : undefined}
          className={cn(
            "-mb-px border-b-2 py-2 font-medium transition-colors",
            tab.isCurrent ? "border-ink" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
