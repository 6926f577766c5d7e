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
