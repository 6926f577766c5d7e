import { Command } from "cmdk";
import { Check, Search } from "lucide-react";
import { useState } from "react";
import { cn } from "@/components/ui/cn";
import { Spinner } from "@/components/ui/spinner";
import { formatCount } from "@/lib/util/format";

export interface Option {
  key: string;
  label: string;
  /** Stands for "has none", and must not look like a name. */
  isNone?: boolean;
  count?: number;
  chosen: boolean;
  onSelect: () => void;
}

interface OptionListProps {
  name: string;
  options: Option[];
  search: string;
  onSearch: (search: string) => void;
  /** The options are those of an earlier search, so Enter must not pick one. */
  loading?: boolean;
  note?: string | null;
}

export function OptionList({ name, options, search, onSearch, loading, note }: OptionListProps) {
  const [pointedAt, setPointedAt] = useState("");
  const active = options.find(({ key }) => key === pointedAt) ?? options[0];
  const message = note ?? (options.length === 0 && !loading ? "Nothing matches." : null);
  return (
    <Command
      label={`Search ${name.toLowerCase()}`}
      shouldFilter={false}
      vimBindings={false}
      value={active?.key ?? ""}
      onValueChange={setPointedAt}
    >
      <div className="flex items-center gap-2 border-b px-3">
        {loading ? <Spinner /> : <Search aria-hidden className="size-3.5 shrink-0 text-muted" />}
        <Command.Input
          value={search}
          onValueChange={onSearch}
          onKeyDown={(event) => loading && event.key === "Enter" && event.stopPropagation()}
          placeholder="Search…"
          className="h-9 w-full text-[1rem] outline-none placeholder:text-muted sm:text-sm"
        />
      </div>
      <Command.List
        label={name}
        aria-busy={loading}
        className="max-h-80 scroll-py-1 overflow-y-auto p-1"
      >
        {options.map(({ key, label, isNone, count, chosen, onSelect }) => (
          <Command.Item
            key={key}
            value={key}
            onSelect={onSelect}
            aria-checked={chosen}
            className="flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 data-[selected=true]:bg-subtle"
          >
            <Check
              aria-hidden
              className={cn("size-3.5 shrink-0 text-accent", !chosen && "invisible")}
            />
            <span title={label} className={cn("truncate pr-0.5", isNone && "text-muted italic")}>
              {label}
            </span>{" "}
            {count !== undefined && (
              <span className="ml-auto text-muted text-xs tabular-nums">{formatCount(count)}</span>
            )}
          </Command.Item>
        ))}
      </Command.List>
      <p role="status" className="px-3 pt-1 pb-2 text-muted text-xs empty:hidden">
        {message}
      </p>
    </Command>
  );
}
