import { UserError } from "@/lib/model/errors";
import { decodeJson } from "./decode";
import type { Entry } from "./entries";
import { JsonSplitter, type Piece } from "./json-splitter";
import { fromRecord } from "./native/from-record";

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

function readPiece(piece: Piece, index: number): Entry {
  const position = { index, line: piece.line };
  if ("problem" in piece) return { ...position, reason: piece.problem };
  try {
    return { ...position, call: fromRecord(decodeJson(piece.bytes)), size: piece.bytes.length };
  } catch (error) {
    if (error instanceof UserError) return { ...position, reason: error.message };
    throw error;
  }
}

/** Reads a call, an array of calls or JSON Lines, holding one record in memory at a time. */
export async function* readCalls(bytes: Bytes): AsyncGenerator<Entry> {
  const splitter = new JsonSplitter();
  let index = 0;
  for await (const chunk of bytes) {
    for (const piece of splitter.push(chunk)) yield readPiece(piece, index++);
  }
  for (const piece of splitter.end()) yield readPiece(piece, index++);
}
