"use client";

import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { Popover } from "@/components/ui/popover";
import type { BAR_KEYS, Filters } from "@/lib/filters/filters";
import { CHIP_BODY, Chip, ChipText } from "./chip";
import { FILTER_WORDING } from "./describe-filter";
import { OpenOptions, PersonaOptions, ResultOptions } from "./options";
import type { ChangeFilters } from "./use-filter-change";

export type PickerKey = Exclude<(typeof BAR_KEYS)[number], "from" | "to">;

interface PickerProps {
  slug: string;
  filterKey: PickerKey;
  filters: Filters;
  /** The chosen value in words. */
  value: string | null;
  onChange: ChangeFilters;
  className?: string;
}

export function Picker({ slug, filterKey, filters, value, onChange, className }: PickerProps) {
  const [open, setOpen] = useState(false);
  const { name } = FILTER_WORDING[filterKey];

  const chooseOne: ChangeFilters = (change) => {
    setOpen(false);
    onChange(change);
  };

  function options() {
    if (filterKey === "result") return <ResultOptions filters={filters} onChange={onChange} />;
    if (filterKey === "persona") return <PersonaOptions filters={filters} onChange={chooseOne} />;
    return <OpenOptions slug={slug} filterKey={filterKey} filters={filters} onChange={chooseOne} />;
  }

  const trigger = (
    <button type="button" className={CHIP_BODY}>
      <ChipText name={name} value={value} />
      {value === null && <ChevronDown aria-hidden className="size-3 text-muted" />}
    </button>
  );
  const clear = () => onChange({ [filterKey]: undefined });
  return (
    <Chip name={name} onClear={value === null ? null : clear} className={className}>
      <Popover label={name} trigger={trigger} open={open} onOpenChange={setOpen}>
        {options()}
      </Popover>
    </Chip>
  );
}
