import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { messageOf, UserError } from "@/lib/util/errors";
import type { Bytes } from "./read-calls";

export async function* gunzip(bytes: Bytes): AsyncGenerator<Uint8Array> {
  try {
    // A failure reaches us through the stream, so the callback has nothing to do.
    yield* pipeline(Readable.from(bytes), createGunzip(), () => {});
  } catch (error) {
    const fromZlib = error instanceof Error && "code" in error && /^Z_/.test(String(error.code));
    throw fromZlib ? new UserError("invalid_input", `Not valid gzip: ${messageOf(error)}.`) : error;
  }
}
