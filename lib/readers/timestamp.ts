import type { Json } from "@/lib/util/json";
import { offsetAt } from "@/lib/util/time-zone";

const ISO_8601 =
  /^(?<day>\d{4}-\d\d-\d\d)(?:[T ](?<time>\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(?<zone>Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** On a day that every month has. */
const AS_JAVASCRIPT_WRITES = /^\d{4}-\d\d-(?:[01]\d|2[0-8])T\d\d:\d\d:\d\d(?:\.\d+)?Z$/;

// Narrow enough that only one unit puts a Unix time inside it.
const EARLIEST = Date.UTC(1980, 0);
const LATEST = Date.UTC(2200, 0);
const MILLISECONDS_PER_UNIT = [1e3, 1, 1e-3, 1e-6];

const isPlausible = (milliseconds: number): boolean =>
  milliseconds >= EARLIEST && milliseconds < LATEST;

function offsetOf(zone: string): string {
  if (!/\d/.test(zone)) return "Z";
  return `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : "00"}`;
}

/** Date would take 30 February for 2 March. */
function overrunsMonth(day: string): boolean {
  const dayOfMonth = Number(day.slice(-2));
  return dayOfMonth > 28 && new Date(day).getUTCDate() !== dayOfMonth;
}

function fromIso(text: string): number {
  if (AS_JAVASCRIPT_WRITES.test(text)) return Date.parse(text);
  const { day, time = "00:00", zone = "Z" } = ISO_8601.exec(text)?.groups ?? {};
  if (!day || overrunsMonth(day)) return Number.NaN;
  return Date.parse(`${day}T${time.replace(",", ".")}${offsetOf(zone)}`);
}

/** ISO 8601, in UTC where it names no zone, or Unix time from seconds to nanoseconds. */
export function parseTimestamp(value: string | number | bigint): Date | null {
  const text = String(value).trim();
  const isUnixTime = /^\d+(\.\d+)?$/.test(text);
  const readings = isUnixTime
    ? MILLISECONDS_PER_UNIT.map((unit) => Math.round(Number(text) * unit))
    : [fromIso(text)];
  const milliseconds = readings.find(isPlausible);
  return milliseconds === undefined ? null : new Date(milliseconds);
}

/** Whether a time that names no zone is a date alone, or has a clock time. Null for any other value. */
export function zoneLacking(value: Json): "day" | "clock" | null {
  if (typeof value !== "string" || value.endsWith("Z")) return null;
  const { day, time, zone } = ISO_8601.exec(value.trim())?.groups ?? {};
  if (!day || zone) return null;
  return time ? "clock" : "day";
}

const DAY = 24 * 60 * 60_000;

/**
 * The instant at which a zone's clocks show what UTC's show at `clock`. A time that comes twice as
 * summer time ends is the first, and one that is skipped as it begins is read by the winter's clock.
 */
export function inZone(clock: Date, timeZone: string): Date {
  if (timeZone === "UTC") return clock;
  const shown = clock.getTime();
  const before = offsetAt(shown - DAY, timeZone);
  const after = offsetAt(shown + DAY, timeZone);
  const holds = (offset: number) => offsetAt(shown - offset, timeZone) === offset;
  return new Date(shown - (before === after || holds(before) || !holds(after) ? before : after));
}
