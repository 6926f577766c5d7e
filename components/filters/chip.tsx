import { X } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

/** For the button or the text within a chip. */
export const CHIP_BODY =
  "flex h-full min-w-0 items-center gap-1.5 rounded-md px-2 outline-offset-0";

interface ChipProps {
  name: string;
  /** Given when the filter is set. */
  onClear: (() => void) | null;
  className?: string;
  children: ReactNode;
}

export function Chip({ name, onClear, className, children }: ChipProps) {
  return (
    <div
      className={cn(
        "flex h-8 max-w-full items-center whitespace-nowrap rounded-md border text-xs sm:h-7 sm:max-w-96",
        onClear ? "border-accent/30 bg-accent-soft" : "bg-surface hover:bg-subtle",
        className,
      )}
    >
      {children}
      {onClear && (
        <button
          type="button"
          aria-label={`Clear ${name.toLowerCase()}`}
          onClick={onClear}
          className="grid h-full w-6 shrink-0 place-items-center rounded-md text-muted outline-offset-0 hover:text-ink"
        >
          <X aria-hidden className="size-3" />
        </button>
      )}
    </div>
  );
}

export function ChipText({ name, value }: { name: string; value: string | null }) {
  return (
    <>
      <span className="text-muted">{name}</span>{" "}
      {value !== null && (
        <span title={value} className="-mr-1.5 truncate font-medium">
          {value}
        </span>
      )}
    </>
  );
}
