import type { DateOrder } from "@/lib/model/intake";
import { UserError } from "@/lib/util/errors";
import type { Json } from "@/lib/util/json";
import { scalarText } from "./look-up";
import { parseTimestamp } from "./timestamp";

const NUMERIC =
  /^(?<a>\d{1,4})(?<mark>[/.-]) ?(?<b>\d{1,2})\k<mark> ?(?<c>\d{1,4})(?:[T, ]+(?<time>\d.*))?$/;
const NAMES_A_MONTH = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b/i;
const CLOCK =
  /^(?<hour>\d{1,2})[:.](?<minute>\d\d)(?:[:.](?<second>\d\d(?:[.,]\d+)?))?\s?(?<half>[ap]m)?\s?(?<zone>.*)$/i;
const NAMES_A_ZONE = /\b(UTC?|GMT|[ECMP][SD]T)\b|\dZ$|:\d\d ?[+-]\d\d:?\d\d$/;
/** Days since 30 December 1899, which is what a spreadsheet shows once a cell has lost its format. */
const SERIAL = /^[3-9]\d{4}([.,]\d+)?$/;

const twoDigits = (number: string | number) => String(number).padStart(2, "0");

/** With its T, or empty for a date alone. */
function isoTime(time: string | undefined): string {
  if (time === undefined) return "";
  const { hour, minute, second = "00", half, zone } = CLOCK.exec(time)?.groups ?? {};
  if (!hour) return `T${time}`;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : hour;
  return `T${twoDigits(hours)}:${minute}:${second}${zone}`;
}

/** The only order in which the date makes sense, "either" if it takes both, or null for another kind of value. */
export function orderShownBy(value: Json | undefined): DateOrder | "either" | null {
  const { a = "", b = "", mark } = NUMERIC.exec(scalarText(value).trim())?.groups ?? {};
  if (!mark || a.length > 2 || Number(a) === Number(b)) return null;
  if (Number(a) > 12) return "day-first";
  if (Number(b) > 12) return "month-first";
  return mark === "." ? "day-first" : "either";
}

function fromNumeric(text: string, order: DateOrder | null): string | null {
  const { a = "", b = "", c = "", time, mark } = NUMERIC.exec(text)?.groups ?? {};
  if (!mark) return null;
  if (a.length > 2) return `${a}-${twoDigits(b)}-${twoDigits(c)}${isoTime(time)}`;

  const meant = order ?? orderShownBy(text);
  if (meant === "either") {
    const advice =
      "choose the order in the upload's preview, or pass --dates day-first or --dates month-first";
    throw new UserError(
      "invalid_input",
      `the date ${text} could have the day or the month first; ${advice}`,
    );
  }
  const [month, day] = meant === "month-first" ? [a, b] : [b, a];
  return `${c.padStart(4, "20")}-${twoDigits(month)}-${twoDigits(day)}${isoTime(time)}`;
}

const withoutZone = (iso: string | null, hasClock: boolean) =>
  iso?.slice(0, hasClock ? -1 : iso.indexOf("T")) ?? null;

function fromMonthName(text: string): string | null {
  // Date.parse would take a missing year for 2001.
  if (!NAMES_A_MONTH.test(text) || !/\d{4}|\d-[a-z]+-\d\d/i.test(text)) return null;
  const plain = text.replace(/(?<=\d)(st|nd|rd|th)\b| at\b/g, "").replace(/\s/g, " ");
  if (NAMES_A_ZONE.test(plain)) return new Date(plain).toJSON();
  const iso = new Date(`${plain} UTC`).toJSON();
  return withoutZone(iso, /\d:\d/.test(plain) || !iso?.endsWith("T00:00:00.000Z"));
}

function fromSerial(text: string): string | null {
  if (!SERIAL.test(text)) return null;
  const seconds = Math.round(Number(text.replace(",", ".")) * 86_400);
  const iso = new Date(Date.UTC(1899, 11, 30) + seconds * 1000).toISOString();
  return withoutZone(iso, /[.,]/.test(text));
}

/**
 * A time as people and spreadsheets write it, in ISO 8601 with a zone only if it names one.
 * What is not understood stays as it is.
 */
export function respellDate(value: Json, order: DateOrder | null): Json {
  if (typeof value === "object" || parseTimestamp(String(value))) return value;
  const text = String(value).trim();
  return fromNumeric(text, order) ?? fromMonthName(text) ?? fromSerial(text) ?? value;
}

/** Date.parse finds a date in any sentence that names a month and a year. */
const SHORT_WITH_FIGURES = /^(?=.{5,64}$)(\p{L}+[,.]? ){0,2}\d/u;

export function looksLikeTime(value: Json): boolean {
  if (!SHORT_WITH_FIGURES.test(scalarText(value).trim())) return false;
  const order = orderShownBy(value) === "month-first" ? "month-first" : "day-first";
  return parseTimestamp(scalarText(respellDate(value, order))) !== null;
}
