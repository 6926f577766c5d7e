import type { Socket } from "node:net";

const STARTUP = 0; // It has no type byte: it opens with its length, whose high byte is zero.
const SYNC = "S".charCodeAt(0);
const QUERY = "Q".charCodeAt(0);
const TERMINATE = "X".charCodeAt(0);
const HEADER_BYTES = 5;

function encode(type: string, body = ""): Buffer {
  const message = Buffer.from(`${type}\0\0\0\0${body}`);
  message.writeInt32BE(message.length - 1, 1);
  return message;
}

const READY_AND_IDLE = encode("Z", "I");

/** What ends the work of a client that left without finishing. */
export const ROLLBACK_MESSAGES = [encode("S"), encode("Q", "rollback\0")];

/** As a server says it. A client that is dropped without a word tries again for ever. */
export const NOT_RUNNING = encode(
  "E",
  "SFATAL\0C57P03\0MThe embedded database has stopped. Its disk may be full.\0\0",
);

function lengthOfFirstMessage(bytes: Buffer): number {
  if (bytes.length < HEADER_BYTES) return HEADER_BYTES;
  return bytes[0] === STARTUP ? bytes.readInt32BE(0) : bytes.readInt32BE(1) + 1;
}

/** Splits what a client sends into messages of the PostgreSQL protocol, until it says goodbye. */
export async function* frontendMessages(socket: Socket): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  let missing = HEADER_BYTES;
  for await (const piece of socket as AsyncIterable<Buffer>) {
    pieces.push(piece);
    missing -= piece.length;
    if (missing > 0) continue;

    let bytes = Buffer.concat(pieces);
    let length = lengthOfFirstMessage(bytes);
    while (bytes.length >= length) {
      if (bytes[0] === TERMINATE) return;
      yield bytes.subarray(0, length);
      bytes = bytes.subarray(length);
      length = lengthOfFirstMessage(bytes);
    }
    pieces = [bytes];
    missing = length - bytes.length;
  }
}

/** Whether this exchange left the session with no open statement or transaction. */
export function endsIdle(message: Buffer, reply: Uint8Array): boolean {
  const closesExchange = message[0] === STARTUP || message[0] === SYNC || message[0] === QUERY;
  return closesExchange && READY_AND_IDLE.equals(reply.subarray(-READY_AND_IDLE.length));
}
