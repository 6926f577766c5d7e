import { sum } from "@/lib/util/collections";
import type { Bytes } from "./read-calls";

/** The first bytes of a stream, at least `size` if it has so many, and the whole stream again. */
export async function peek(bytes: Bytes, size: number): Promise<{ head: Buffer; whole: Bytes }> {
  const rest = (async function* () {
    yield* bytes;
  })();
  const taken: Uint8Array[] = [];
  for (let length = 0; length < size; ) {
    const { done, value } = await rest.next();
    if (done) break;
    taken.push(value);
    length += value.length;
  }

  async function* whole() {
    try {
      yield* taken;
      yield* rest;
    } finally {
      await rest.return();
    }
  }
  return {
    head: Buffer.concat(taken, Math.min(size, sum(taken.map(({ length }) => length)))),
    whole: whole(),
  };
}
