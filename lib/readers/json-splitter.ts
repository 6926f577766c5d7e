import { MAX_NESTING, MAX_RECORD_BYTES, megabytes } from "./limits";

const byteOf = (character: string): number => character.charCodeAt(0);
const bytesOf = (characters: string): Set<number> => new Set([...characters].map(byteOf));

const NEWLINE = byteOf("\n");
const QUOTE = byteOf('"');
const BACKSLASH = byteOf("\\");
const COMMA = byteOf(",");
const OPEN_BRACE = byteOf("{");
const CLOSE_BRACE = byteOf("}");
const OPEN_BRACKET = byteOf("[");
const CLOSE_BRACKET = byteOf("]");
/** White space, commas, and the three bytes of a byte-order mark. */
const BETWEEN_RECORDS = bytesOf(" \t\r\n,\xEF\xBB\xBF");

export type Piece = { line: number; bytes: Uint8Array } | { line: number; problem: string };

interface OpenRecord {
  line: number;
  parts: Uint8Array[];
  size: number;
  /** It did not open with a brace or bracket, so no closing one will end it. */
  bare: boolean;
  /** Nothing follows its opening brace on the line, as in JSON that was laid out for reading. */
  laidOut: boolean;
  hasKey: boolean;
  depth: number;
  tooDeep: boolean;
  inString: boolean;
  escaped: boolean;
}

/**
 * Finds where each record starts and ends in a JSON array, JSON Lines or a run of objects, without
 * parsing it. Streaming parsers stop for good at the first syntax error; here it costs one record.
 */
export class JsonSplitter {
  private line = 1;
  private atLineStart = true;
  private inArray = false;
  private record: OpenRecord | null = null;

  *push(chunk: Uint8Array): Generator<Piece> {
    let from = 0;
    for (let at = 0; at < chunk.length; at++) {
      if (this.record?.inString && !this.record.escaped && !this.record.bare)
        at = endOfPlainText(chunk, at);
      const byte = chunk[at] ?? 0;
      if (this.record && this.endsBefore(this.record, byte)) {
        yield this.closeEarly(this.record, chunk.subarray(from, at));
      }
      if (!this.record && this.opens(byte)) from = at;
      if (this.record && this.endsWith(this.record, byte)) {
        yield this.close(this.record, chunk.subarray(from, at + 1));
      }
      this.atLineStart = byte === NEWLINE;
      if (this.atLineStart) this.line++;
    }
    if (this.record) keep(this.record, chunk.subarray(from));
  }

  end(): Piece[] {
    if (this.record) return [this.closeEarly(this.record, new Uint8Array())];
    if (this.inArray)
      return [{ line: this.line, problem: "the array is cut off: it never closes" }];
    return [];
  }

  private opens(byte: number): boolean {
    if (BETWEEN_RECORDS.has(byte)) return false;
    if (byte === (this.inArray ? CLOSE_BRACKET : OPEN_BRACKET)) {
      this.inArray = !this.inArray;
      return false;
    }
    this.record = {
      line: this.line,
      parts: [],
      size: 0,
      bare: byte !== OPEN_BRACE && byte !== OPEN_BRACKET,
      laidOut: true,
      hasKey: false,
      depth: 0,
      tooDeep: false,
      inString: false,
      escaped: false,
    };
    return true;
  }

  private endsBefore(record: OpenRecord, byte: number): boolean {
    if (record.bare) {
      const endsElement = byte === COMMA || byte === CLOSE_BRACKET;
      return byte === NEWLINE || (endsElement && this.inArray && !record.inString);
    }
    // A line of JSON Lines was cut short, and this is the next.
    const awaitsKey = record.depth === 1 && !record.hasKey;
    const opensLine = this.atLineStart && byte === OPEN_BRACE;
    return opensLine && (awaitsKey || !record.laidOut) && !this.inArray;
  }

  private endsWith(record: OpenRecord, byte: number): boolean {
    if (record.inString) {
      // No string holds a line break, so its closing quote was lost.
      record.inString = byte !== NEWLINE && (record.escaped || byte !== QUOTE);
      record.escaped = !record.escaped && byte === BACKSLASH;
    } else if (byte === QUOTE) {
      record.inString = true;
      record.hasKey = true;
      if (this.line === record.line) record.laidOut = false;
    } else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
      if (++record.depth > MAX_NESTING) record.tooDeep = true;
    } else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) {
      return --record.depth === 0 && !record.bare;
    }
    return false;
  }

  private closeEarly(record: OpenRecord, rest: Uint8Array): Piece {
    const piece = this.close(record, rest);
    if (record.bare || "problem" in piece) return piece;
    return { line: record.line, problem: "cut off: the record ends before its closing bracket" };
  }

  private close(record: OpenRecord, rest: Uint8Array): Piece {
    keep(record, rest);
    this.record = null;
    const { line } = record;
    if (record.size > MAX_RECORD_BYTES) {
      return { line, problem: `larger than the limit of ${megabytes(MAX_RECORD_BYTES)}` };
    }
    if (record.tooDeep) return { line, problem: `nested deeper than ${MAX_NESTING} levels` };
    return { line, bytes: record.parts.length === 1 ? rest : Buffer.concat(record.parts) };
  }
}

/**
 * Most bytes are inside strings, which only a bare quote or a line break can end. Stops at the
 * chunk's last byte at the latest, and never between a backslash and what it escapes.
 */
function endOfPlainText(chunk: Uint8Array, from: number): number {
  const last = chunk.length - 1;
  let at = from;
  while (at < last) {
    const byte = chunk[at];
    if (byte === QUOTE || byte === NEWLINE) break;
    if (byte === BACKSLASH) {
      if (at + 1 === last || chunk[at + 1] === NEWLINE) break;
      at++;
    }
    at++;
  }
  return at;
}

function keep(record: OpenRecord, bytes: Uint8Array): void {
  record.size += bytes.length;
  if (record.size <= MAX_RECORD_BYTES) record.parts.push(bytes);
}
