import type { Slice } from "@/components/charts/slice";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import { IS_ON_SHELF, type ScoredPattern, type Shelf } from "@/lib/fixes/list-patterns";
import type { Owner } from "@/lib/model/results";
import { formatCount } from "@/lib/util/format";
import { type ListView, listHref } from "./list-view";

const OWNER_TABS: [Owner | undefined, string][] = [
  [undefined, "Everything"],
  ["engineering", "Engineering's queue"],
  ["customer_success", "Customer success"],
  ["product", "Product's roadmap"],
];

const SHELF_TABS: [Shelf, string][] = [
  ["to_fix", "To fix"],
  ["fixed", "Fixed"],
  ["set_aside", "Set aside"],
  ["all", "All"],
];

interface ViewTabsProps {
  slice: Slice;
  view: ListView;
  patterns: readonly ScoredPattern[];
}

export function ViewTabs({ slice, view, patterns }: ViewTabsProps) {
  function tab(label: string, to: ListView, className: string) {
    const isCurrent = to.owner === view.owner && to.shelf === view.shelf;
    const count = patterns
      .filter(IS_ON_SHELF[to.shelf])
      .filter(({ owner }) => !to.owner || owner === to.owner).length;
    return (
      <Link
        key={label}
        href={listHref(slice, { ...to, group: undefined })}
        aria-current={isCurrent ? "page" : undefined}
        className={cn("font-medium text-muted hover:text-ink aria-[current]:text-ink", className)}
      >
        {label} <span className="font-normal text-muted tabular-nums">{formatCount(count)}</span>
      </Link>
    );
  }

  const underlined = "-mb-px border-transparent border-b-2 py-2 aria-[current]:border-ink";
  const pill = "rounded-md px-2 py-1 text-xs aria-[current]:bg-subtle";
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 border-b">
      <nav aria-label="Owner" className="flex flex-wrap gap-x-5">
        {OWNER_TABS.map(([owner, label]) => tab(label, { ...view, owner }, underlined))}
      </nav>
      <nav aria-label="Life cycle" className="flex gap-1 py-1">
        {SHELF_TABS.map(([shelf, label]) => tab(label, { ...view, shelf }, pill))}
      </nav>
    </div>
  );
}
