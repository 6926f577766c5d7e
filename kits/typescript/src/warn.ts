const warned = new Set<string>();

/** Once for each message, and on stderr, because stdout may be carrying the protocol. */
export function warnOnce(message: string, cause?: unknown): void {
  if (warned.has(message)) return;
  warned.add(message);
  console.error(`valueloop-kit: ${message}${cause === undefined ? "" : ` (${describe(cause)})`}`);
}

function describe(cause: unknown): string {
  if (!(cause instanceof Error)) return String(cause);
  // fetch says only "fetch failed", and keeps the reason one level down.
  return (cause.cause instanceof Error && cause.cause.message) || cause.message;
}
