import { ArrowDown, ArrowUp, ChevronsUpDown } from "lucide-react";
import type { Order } from "@/lib/filters/table-state";
import { GLOSSARY } from "@/lib/model/glossary";
import { cn } from "./cn";
import type { ColumnHead } from "./table-view";
import { Term } from "./term";
import { Tooltip } from "./tooltip";

const SORTED = {
  asc: { Icon: ArrowUp, aria: "ascending" },
  desc: { Icon: ArrowDown, aria: "descending" },
} as const;

interface TableHeadingProps {
  head: ColumnHead;
  order: Order | null;
  onSort: (() => void) | null;
}

function HeadingText({ head, order, onSort }: TableHeadingProps) {
  if (!onSort) return head.term ? <Term name={head.term}>{head.header}</Term> : head.header;

  const Icon = order ? SORTED[order].Icon : ChevronsUpDown;
  const button = (
    <button
      type="button"
      onClick={onSort}
      className={cn(
        "inline-flex h-6 items-center gap-1 rounded-xs hover:text-ink",
        head.numeric && "flex-row-reverse",
        order && "text-ink",
      )}
    >
      {head.header}
      <Icon aria-hidden className={cn("size-3", !order && "opacity-50")} />
    </button>
  );
  return head.term ? <Tooltip content={GLOSSARY[head.term]}>{button}</Tooltip> : button;
}

export function TableHeading(props: TableHeadingProps) {
  const { head, order } = props;
  return (
    <th
      scope="col"
      aria-sort={order ? SORTED[order].aria : undefined}
      className={cn(
        head.className,
        "h-9 whitespace-nowrap px-3 font-medium text-muted text-xs",
        head.numeric ? "text-right" : "text-left",
      )}
    >
      <HeadingText {...props} />
    </th>
  );
}
