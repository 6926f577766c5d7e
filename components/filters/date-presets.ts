import { addDays, type Day, type Period } from "@/lib/filters/days";

export interface DatePreset extends Period {
  label: string;
}

const LENGTHS = [7, 30, 90] as const;

/** Counts back from today, unless that would show nothing: then from the last day of the data. */
export function datePresets(span: Period | null, today: Day): DatePreset[] {
  const isOld = span !== null && span.to <= addDays(today, -LENGTHS[0]);
  const to = isOld ? span.to : today;
  const longer = LENGTHS.map((days) => ({
    label: isOld ? `Last ${days} days of data` : `Last ${days} days`,
    from: addDays(to, 1 - days),
    to,
  }));
  return [{ label: isOld ? "Last day of data" : "Today", from: to, to }, ...longer];
}
