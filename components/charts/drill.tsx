import type { CSSProperties, ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import type { Filters } from "@/lib/filters/filters";
import { formatCount } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { conversationsHref, type Slice } from "./slice";

interface DrillProps {
  slice: Slice;
  only?: Filters;
  /** How many conversations the link lists. With none, it is not a link. */
  count: number;
  /** Says that `count` is of calls, whose conversations the link lists. */
  countsCalls?: boolean;
  /** The name for a link without text. */
  label?: string;
  className?: string;
  style?: CSSProperties;
  /** The figure, if it is not the count itself. */
  children?: ReactNode;
}

/** A figure that links to exactly the conversations behind it. */
export function Drill(props: DrillProps) {
  const { slice, only, count, countsCalls, label, className, style, children } = props;
  const figure = children === undefined ? formatCount(count) : children;
  if (count === 0) {
    return (
      <span className={className} style={style}>
        {figure}
      </span>
    );
  }
  return (
    <Link
      href={conversationsHref(slice, only)}
      title={
        countsCalls
          ? `Show the conversations of ${plural(count, "call")}`
          : `Show ${plural(count, "conversation")}`
      }
      aria-label={label}
      className={cn("rounded-xs underline-offset-2 hover:underline", className)}
      style={style}
    >
      {figure}
    </Link>
  );
}
