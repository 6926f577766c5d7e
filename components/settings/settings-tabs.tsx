"use client";

import Link from "next/link";
import { useSelectedLayoutSegment } from "next/navigation";
import { cn } from "@/components/ui/cn";
import { type Role, roleAllows } from "@/lib/model/roles";

const TABS: { label: string; segment: string | null; needs: Role }[] = [
  { label: "General", segment: null, needs: "viewer" },
  { label: "Taxonomy", segment: "taxonomy", needs: "viewer" },
  { label: "Judge", segment: "judge", needs: "viewer" },
  { label: "Keys", segment: "keys", needs: "admin" },
  { label: "People", segment: "people", needs: "admin" },
];

export function SettingsTabs({ slug, userRole }: { slug: string; userRole: Role }) {
  const current = useSelectedLayoutSegment();
  const base = `/projects/${slug}/settings`;
  return (
    <nav aria-label="Settings" className="flex flex-wrap gap-x-5 border-b">
      {TABS.filter((tab) => roleAllows(userRole, tab.needs)).map(({ label, segment }) => (
        <Link
          key={label}
          href={segment ? `${base}/${segment}` : base}
          aria-current={segment === current ? "page" : undefined}
          className={cn(
            "-mb-px border-b-2 py-2 font-medium transition-colors",
            segment === current ? "border-ink" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
