import Link from "next/link";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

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
      prefetch={false}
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
