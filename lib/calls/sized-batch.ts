/** As many bytes of calls as are fetched and parsed together. */
export const BATCH_BYTES = 16 * 1024 * 1024;

export interface Sized {
  id: string;
  bytes: number;
}

/** The ids, in batches that can be held in memory. A batch has at least one, however large. */
export function inSizedBatches(rows: readonly { id: string; bytes: number | null }[]): string[][] {
  const batches: string[][] = [];
  let room = 0;
  for (const { id, bytes } of rows) {
    if (room <= 0) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(id);
    room -= bytes ?? 0;
  }
  return batches;
}
