import { remembering } from "./text";

/** Null for a zone that Intl does not know. */
export function intlName(timeZone: string): string | null {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return null;
  }
}

/** Follows aliases: browsers still say Asia/Calcutta, which some servers know only as Asia/Kolkata. */
export function matchTimeZone(zones: readonly string[], wanted: string): string | null {
  if (zones.includes(wanted)) return wanted;
  const name = intlName(wanted);
  if (name === null) return null;
  return zones.includes(name) ? name : (zones.find((zone) => intlName(zone) === name) ?? null);
}

const offsetFormat = remembering(
  (timeZone) => new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }),
);

/** Such as "-05:00". */
export function writtenOffset(instant: number, timeZone: string): string {
  return /[+-]\d\d:\d\d/.exec(offsetFormat(timeZone).format(instant))?.[0] ?? "+00:00";
}

/** By how many milliseconds the zone's clocks are ahead of UTC. */
export function offsetAt(instant: number, timeZone: string): number {
  return -Date.parse(`1970-01-01T00:00${writtenOffset(instant, timeZone)}`);
}
