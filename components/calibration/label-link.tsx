import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import { projectHref } from "@/lib/filters/filters";
import type { LabelView } from "@/lib/screens/calibration/label-list";
import { formatCount } from "@/lib/util/format";
import { plural } from "@/lib/util/text";

/** The labels that a figure describes. */
export interface SetAddress {
  slug: string;
  setKey: string;
}

export function setHref({ slug, setKey }: SetAddress, view?: Partial<LabelView>): string {
  const params = new URLSearchParams({ set: setKey });
  for (const [key, value] of Object.entries(view ?? {})) {
    if (value !== undefined) params.set(key, String(value));
  }
  return `${projectHref(slug, "calibration")}?${params}${view ? "#labels" : ""}`;
}

interface LabelLinkProps {
  address: SetAddress;
  view: Partial<LabelView>;
  /** How many labels the link lists. With none, it is not a link. */
  count: number;
  className?: string;
  /** The figure, if it is not the count itself. */
  children?: ReactNode;
}

/** A figure that links to exactly the labels behind it. */
export function LabelLink({ address, view, count, className, children }: LabelLinkProps) {
  const figure = children ?? formatCount(count);
  if (count === 0) return <span className={className}>{figure}</span>;
  return (
    <Link
      href={setHref(address, view)}
      title={`Show ${plural(count, "label")}`}
      className={cn("rounded-xs underline-offset-2 hover:underline", className)}
    >
      {figure}
    </Link>
  );
}
