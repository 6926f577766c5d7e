const BATCH_BYTES = 16 * 1024 * 1024;

/** The ids of as many of these calls as can be held in memory together, and at least of the first. */
export function firstThatFit(rows: readonly { id: string; bytes: number | null }[]): string[] {
  let bytes = 0;
  return rows.flatMap((row) => {
    const fits = bytes < BATCH_BYTES;
    bytes += row.bytes ?? 0;
    return fits ? row.id : [];
  });
}
