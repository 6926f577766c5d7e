import { formatTime, type TimeStyle } from "@/lib/util/format";

interface TimeProps {
  value: Date | string;
  /** The project's, never the browser's, so that a row agrees with the day that it is charted on. */
  timeZone: string;
  format?: TimeStyle;
  className?: string;
}

export function Time({ value, timeZone, format, className }: TimeProps) {
  return (
    // Node and the browser may punctuate a date differently.
    <time
      suppressHydrationWarning
      dateTime={new Date(value).toISOString()}
      title={formatTime(value, timeZone, "full")}
      className={className}
    >
      {formatTime(value, timeZone, format)}
    </time>
  );
}
