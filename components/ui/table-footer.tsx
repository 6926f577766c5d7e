import { ChevronLeft, ChevronRight, Download } from "lucide-react";
import { formatCount } from "@/lib/util/format";
import { Button } from "./button";

interface TableFooterProps {
  page: number;
  pageSize: number;
  total: number;
  /** The count stopped at `total`. */
  hasMore?: boolean;
  csvHref: string | undefined;
  onPage: (page: number) => void;
}

function describePage({ page, pageSize, total, hasMore }: TableFooterProps): string {
  const first = (page - 1) * pageSize + 1;
  if (total === 0) return "No rows";
  if (first > total) return "This page is past the last row";
  const last = Math.min(page * pageSize, total);
  return `${formatCount(first)}–${formatCount(last)} of ${hasMore ? "over " : ""}${formatCount(total)}`;
}

export function TableFooter(props: TableFooterProps) {
  const { page, pageSize, total, csvHref, onPage } = props;
  const lastPage = Math.max(1, Math.ceil(total / pageSize));
  return (
    <div className="flex items-center gap-1.5 border-t py-1.5 pr-2 pl-3">
      <p aria-live="polite" className="mr-auto text-muted text-xs tabular-nums">
        {describePage(props)}
      </p>
      {csvHref && (
        <Button asChild variant="ghost" size="sm">
          <a href={csvHref} download>
            <Download aria-hidden />
            Export CSV
          </a>
        </Button>
      )}
      {(lastPage > 1 || page > 1) && (
        <>
          <Button
            size="icon"
            aria-label="Previous page"
            disabled={page <= 1}
            onClick={() => onPage(Math.min(page - 1, lastPage))}
          >
            <ChevronLeft aria-hidden />
          </Button>
          <Button
            size="icon"
            aria-label="Next page"
            disabled={page >= lastPage}
            onClick={() => onPage(page + 1)}
          >
            <ChevronRight aria-hidden />
          </Button>
        </>
      )}
    </div>
  );
}
