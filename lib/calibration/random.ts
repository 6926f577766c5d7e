import { createHash } from "node:crypto";

/** Like Math.random. */
export type Random = () => number;

const BYTES_PER_DRAW = 4;
const BYTES_PER_REFILL = 4_096;

/** The same numbers for the same seed, on any machine. */
export function seededRandom(seed: string): Random {
  let refills = 0;
  let bytes = Buffer.alloc(0);
  let offset = 0;
  return () => {
    if (offset === bytes.length) {
      const hash = createHash("shake128", { outputLength: BYTES_PER_REFILL });
      bytes = hash.update(`${refills++} ${seed}`).digest();
      offset = 0;
    }
    const drawn = bytes.readUInt32BE(offset);
    offset += BYTES_PER_DRAW;
    return drawn / 2 ** 32;
  };
}

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const result: Item[] = [];
  for (const item of items) {
    const place = Math.floor(random() * (result.length + 1));
    result.push(result[place] ?? item);
    result[place] = item;
  }
  return result;
}
