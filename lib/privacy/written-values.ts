import { endOf, type Finding, matchAt } from "./marks";

/** A value in plain text, without its quotes. */
export interface WrittenValue extends Finding {
  isQuoted: boolean;
  /** Its syntax shows that it is no secret. */
  isHarmless?: boolean;
}

const QUOTE = /(?:[bfru]|\$|@)?("""|'''|["'`“‘])/y;
const CLOSING: Record<string, string> = { "“": "”", "‘": "’" };

/** A quote that is never closed, as in a log that was cut short, runs to the end of its line. */
export function quotedAt(text: string, at: number): WrittenValue | null {
  const opening = matchAt(text, QUOTE, at);
  if (!opening?.[1]) return null;
  const closing = CLOSING[opening[1]] ?? opening[1];
  const start = endOf(opening);
  let end = start;
  for (; end < text.length; end++) {
    if (text[end] === "\\") end++;
    else if (text[end] === "\n" && closing.length === 1) break;
    else if (text.startsWith(closing, end)) {
      // SQL and connection strings double a quote to escape it.
      if (end === start || !text.startsWith(closing, end + closing.length)) break;
      end++;
    }
  }
  return { start, end: Math.min(end, text.length), isQuoted: true };
}

const BLOCK_OPENING = /(?:[|>][+-]?)?[ \t]*\r?\n(?=([ \t]+)\S)/y;

/** The lines below a name that are indented more than it is, as YAML writes a long value. */
export function blockAt(text: string, at: number): WrittenValue | null {
  const opening = matchAt(text, BLOCK_OPENING, at);
  if (!opening?.[1]) return null;
  const indent = opening[1];
  const ownLine =
    text
      .slice(Math.max(0, at - 200), at)
      .split("\n")
      .at(-1) ?? "";
  if (ownLine.search(/[^\s-]/) >= indent.length) return null;

  let end = endOf(opening) - 1;
  while (end < text.length && text.startsWith(indent, end + 1)) end = endOfLine(text, end + 1);
  return { start: endOf(opening) + indent.length, end, isQuoted: false };
}

/** From an opening bracket to the one that closes it, or else to the end of the text. */
export function bracketedAt(text: string, at: number): WrittenValue | null {
  if (!"[{(".includes(text[at] ?? " ")) return null;
  let end = at;
  for (let depth = 0; end < text.length && (depth > 0 || end === at); end++) {
    if ("[{(".includes(text[end] ?? "")) depth++;
    else if ("]})".includes(text[end] ?? "")) depth--;
  }
  return { start: at, end, isQuoted: false };
}

export function endOfLine(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : end;
}

/** An unquoted value, up to the first match of a global pattern, without closing punctuation. */
export function upTo(text: string, start: number, stop: RegExp): WrittenValue {
  let end = matchAt(text, stop, start)?.index ?? text.length;
  while (end > start && ".,;)} \t\r".includes(text[end - 1] ?? "")) end--;
  return { start, end, isQuoted: false };
}
