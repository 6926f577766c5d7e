import type { ReactNode } from "react";
import { cn } from "./cn";
import { Link } from "./link";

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

interface TabLinkProps {
  href: string;
  current: boolean;
  children: ReactNode;
}

/** One of a row of links that change what the page shows, and leave it scrolled where it is. */
export function TabLink({ href, current, children }: TabLinkProps) {
  return (
    <Link
      href={href}
      scroll={false}
      aria-current={current}
      className={cn(
        "inline-flex h-7 items-center gap-1.5 rounded-md px-2 font-medium text-xs",
        current ? "bg-line/70" : "text-muted hover:bg-subtle hover:text-ink",
      )}
    >
      {children}
    </Link>
  );
}
