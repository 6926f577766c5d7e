"use client";

import { CalendarDays, Check } from "lucide-react";
import { type FormEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Popover } from "@/components/ui/popover";
import type { FilterContext } from "@/lib/screens/shell/filter-context";
import { addDays, type Day, type Period } from "@/lib/util/days";
import { CHIP_BODY, Chip, ChipText } from "./chip";
import { describeDates } from "./describe-filter";

interface DatePreset extends Period {
  label: string;
}

const LENGTHS = [7, 30, 90] as const;

/** Counts back from today, unless that would show nothing: then from the last day of the data. */
function datePresets(span: Period | null, today: Day): DatePreset[] {
  const isOld = span !== null && span.to <= addDays(today, -LENGTHS[0]);
  const to = isOld ? span.to : today;
  const longer = LENGTHS.map((days) => ({
    label: isOld ? `Last ${days} days of data` : `Last ${days} days`,
    from: addDays(to, 1 - days),
    to,
  }));
  return [{ label: isOld ? "Last day of data" : "Today", from: to, to }, ...longer];
}

type Dates = Partial<Period>;

interface DatePickerProps {
  dates: Dates;
  context: FilterContext;
  timeZone: string;
  onChange: (dates: Dates) => void;
}

const ALL_DATA = { label: "All data", from: undefined, to: undefined };
const LAST_DAY = "9999-12-31";

function CustomRange({ dates, context: { span }, timeZone, onChange }: DatePickerProps) {
  const [from, setFrom] = useState(dates.from ?? span?.from ?? "");
  const [to, setTo] = useState(dates.to ?? span?.to ?? "");

  function apply(event: FormEvent) {
    event.preventDefault();
    onChange({ from: from || undefined, to: to || undefined });
  }

  return (
    <form onSubmit={apply} className="grid grid-cols-2 gap-2 border-t p-3">
      <Field label="From">
        <Input
          type="date"
          value={from}
          max={LAST_DAY}
          onChange={(event) => setFrom(event.target.value)}
        />
      </Field>
      <Field label="To">
        <Input
          type="date"
          value={to}
          min={from}
          max={LAST_DAY}
          onChange={(event) => setTo(event.target.value)}
        />
      </Field>
      <div className="col-span-2 flex items-center justify-between gap-2">
        <p className="text-muted text-xs">Days are in {timeZone}.</p>
        <Button type="submit" variant="primary" size="sm">
          Apply
        </Button>
      </div>
    </form>
  );
}

export function DatePicker(props: DatePickerProps) {
  const { dates, context, onChange } = props;
  const [open, setOpen] = useState(false);
  const chosen = describeDates(dates);
  const wholeSpan = describeDates(context.span ?? {});

  function choose({ from, to }: Dates) {
    setOpen(false);
    onChange({ from, to });
  }

  const trigger = (
    <button type="button" className={CHIP_BODY}>
      <CalendarDays aria-hidden className="size-3.5 shrink-0 text-muted" />
      {chosen ? (
        <ChipText name="Dates" value={chosen} />
      ) : (
        <>
          <span className="font-medium">{ALL_DATA.label}</span>{" "}
          <span className="truncate text-muted">{wholeSpan}</span>
        </>
      )}
    </button>
  );

  return (
    <Chip name="Dates" onClear={chosen ? () => choose(ALL_DATA) : null}>
      <Popover label="Dates" trigger={trigger} open={open} onOpenChange={setOpen}>
        <div className="p-1">
          {[ALL_DATA, ...datePresets(context.span, context.today)].map((preset) => {
            const current = preset.from === dates.from && preset.to === dates.to;
            return (
              <button
                key={preset.label}
                type="button"
                aria-current={current}
                onClick={() => choose(preset)}
                className="flex h-8 w-full items-center gap-1.5 whitespace-nowrap rounded-md px-2 -outline-offset-2 hover:bg-subtle"
              >
                {preset.label}{" "}
                {current && <Check aria-hidden className="size-3.5 shrink-0 text-accent" />}
                <span className="ml-auto truncate text-muted text-xs">
                  {describeDates(preset) ?? wholeSpan}
                </span>
              </button>
            );
          })}
        </div>
        <CustomRange {...props} onChange={choose} />
      </Popover>
    </Chip>
  );
}
