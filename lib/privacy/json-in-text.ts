import { MAX_NESTING } from "@/lib/readers/limits";
import type { Json } from "@/lib/util/json";
import { matchAt, replaceFindings } from "./marks";

/** A value of JSON, and where it stands in a text. */
export type Node = { start: number; end: number } & (
  | { kind: "scalar"; value: Json }
  | { kind: "array"; items: Node[] }
  | { kind: "object"; members: [key: Node, value: Node][] }
);

/** A list counts only at the start of a line, since `env["KEY"]` is none. */
const OPENING = /\{\s{0,200}"|^\[\s{0,200}["[{]|^"(?<![\s\S]")|^\[(?<![\s\S]\[)\s{0,200}[-\d]/gm;
const LITERAL = /(?:-?\d[\d.eE+-]*|true|false|null|True|False|None|NaN)(?=\s*[,\]}])/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON allows none in a string
const PLAIN_STRING = /"[^"\\\x00-\x1f]*"/y;
const WORDS: Record<string, boolean | undefined> = { t: true, T: true, f: false, F: false };

function valueOfLiteral(written: string): Json {
  if (written.length > 15 && /^-?\d{1,40}$/.test(written)) return BigInt(written);
  return written.charCodeAt(0) > 64
    ? (WORDS[written.charAt(0)] ?? null)
    : Number.parseFloat(written);
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return -1;
}

/** Reads as far as the text is JSON. Logs cut it short, and code only resembles it. */
class Reader {
  /** The end of the last whole value, from which the rest is plain text. */
  private readTo: number;
  private isBroken = false;

  constructor(
    private readonly text: string,
    public at: number,
  ) {
    this.readTo = at;
  }

  value(depth = 0): Node | null {
    const first = this.next();
    const isNested = (first === "{" || first === "[") && depth < MAX_NESTING;
    const node = isNested ? this.nested(first, depth + 1) : this.scalar();
    if (node) this.readTo = node.end;
    else this.isBroken = true;
    return node;
  }

  private next(): string | undefined {
    while (this.text.charCodeAt(this.at) <= 32) this.at++;
    return this.text[this.at];
  }

  private take(character: string): boolean {
    const isNext = this.next() === character;
    if (isNext) this.at++;
    return isNext;
  }

  /** Moves on past the match of a sticky pattern, if there is one. */
  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    const isNext = pattern.test(this.text);
    if (isNext) this.at = pattern.lastIndex;
    return isNext;
  }

  private scalar(): Node | null {
    const start = this.at;
    if (this.text[start] === '"') return this.string();
    if (!this.skip(LITERAL)) return null;
    const value = valueOfLiteral(this.text.slice(start, this.at));
    return { kind: "scalar", start, end: this.at, value };
  }

  private string(): Node | null {
    if (this.next() !== '"') return null;
    const start = this.at;
    if (this.skip(PLAIN_STRING))
      return {
        kind: "scalar",
        start,
        end: this.at,
        value: this.text.slice(start + 1, this.at - 1),
      };
    const end = closingQuote(this.text, start) + 1;
    if (end === 0) return null;
    try {
      const value = JSON.parse(this.text.slice(start, end));
      this.at = end;
      return { kind: "scalar", start, end, value };
    } catch {
      return null;
    }
  }

  private nested(opening: "{" | "[", depth: number): Node | null {
    const start = this.at++;
    const closing = opening === "{" ? "}" : "]";
    const items: Node[] = [];
    const members: [Node, Node][] = [];
    while (this.next() !== closing) {
      const key = opening === "{" ? this.string() : null;
      const value = opening === "[" || (key && this.take(":")) ? this.value(depth) : null;
      if (value && key) members.push([key, value]);
      else if (value) items.push(value);
      else this.isBroken = true;
      if (this.isBroken || !this.take(",")) break;
    }
    this.isBroken ||= !this.take(closing);
    if (this.isBroken && items.length + members.length === 0) return null;
    const end = this.isBroken ? this.readTo : this.at;
    return opening === "{"
      ? { kind: "object", start, end, members }
      : { kind: "array", start, end, items };
  }
}

/** The JSON in a text, in order: all of it, or lines of it, or some in the midst of prose. */
export function findJson(text: string): Node[] {
  const nodes: Node[] = [];
  let from = 0;
  for (;;) {
    const opening = matchAt(text, OPENING, from);
    if (!opening) return nodes;
    const reader = new Reader(text, opening.index);
    const node = reader.value();
    // A quoted word may begin any text, such as "password": "…" does.
    const counts = node && (node.kind !== "scalar" || text.slice(node.end).trim() === "");
    if (counts) nodes.push(node);
    from = counts ? node.end : Math.max(reader.at, opening.index + 1);
  }
}

/**
 * Changes the text around the JSON as one text, so that a table or a command is read whole, and puts
 * `contents` where the JSON was. Meanwhile each is held by a mark, which the masks leave alone.
 */
export function aroundJson(
  text: string,
  nodes: readonly Node[],
  contents: readonly string[],
  change: (rest: string) => string,
): string {
  let tag = "json";
  while (text.includes(`[${tag}-`)) tag += "x";
  const holders = nodes.map(({ start, end }, at) => ({
    start,
    end,
    mark: `[${tag}-${at.toString(16).padStart(4, "0")}]`,
  }));
  return change(replaceFindings(text, holders)).replace(
    new RegExp(`\\[${tag}-([\\da-f]+)\\]`, "g"),
    (_, at: string) => contents[Number.parseInt(at, 16)] ?? "",
  );
}
