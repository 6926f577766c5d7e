import { createHmac, hash } from "node:crypto";

export const MASK = "[masked]";

export const holdsMark = (text: string) =>
  /\[(?:masked|(?:secret|email|iban|card|ssn|phone|ip)-[\da-f]{4,12})\]/.test(text);

/** A stretch of a text, and what takes its place if not `MASK`. */
export interface Finding {
  start: number;
  end: number;
  mark?: string;
}

export type Finder = (text: string) => Finding[];

/** The matches of a global pattern. One with the `d` flag finds only its group named `found`. */
export function findAll(
  text: string,
  pattern: RegExp,
  holds: (found: string, match: RegExpExecArray) => boolean = () => true,
): Finding[] {
  const findings: Finding[] = [];
  for (const match of matchesOf(text, pattern)) {
    const [start, end] = match.indices?.groups?.found ?? [match.index, endOf(match)];
    if (holds(text.slice(start, end), match)) findings.push({ start, end });
  }
  return findings;
}

/** `matchAll` copies its pattern first, which costs more than searching a short text does. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** The match of a sticky pattern at this place. */
export function matchAt(text: string, pattern: RegExp, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export const endOf = (match: RegExpExecArray) => match.index + match[0].length;

/** From `at` on, a place in a text that was made of another lies `by` further on in that other. */
export interface Shift {
  at: number;
  by: number;
}

/** A finding in the made text, as one in the other. The shifts are in order. */
export function shifted(finding: Finding, shifts: readonly Shift[]): Finding {
  function moved(at: number): number {
    let [low, high] = [0, shifts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((shifts[middle]?.at ?? 0) <= at) low = middle + 1;
      else high = middle;
    }
    return at + (shifts[low - 1]?.by ?? 0);
  }
  return { ...finding, start: moved(finding.start), end: moved(finding.end) };
}

/** Findings that overlap become one. */
export function replaceFindings(
  text: string,
  findings: readonly Finding[],
  markFor: (found: string, mark: string) => string = (_, mark) => mark,
): string {
  if (findings.length === 0) return text;
  const joined: Finding[] = [];
  for (const finding of findings.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = joined.at(-1);
    if (last && finding.start < last.end) last.end = Math.max(last.end, finding.end);
    else joined.push({ ...finding });
  }
  let replaced = "";
  let from = 0;
  for (const { start, end, mark = MASK } of joined) {
    replaced += text.slice(from, start) + markFor(text.slice(start, end), mark);
    from = end;
  }
  return replaced + text.slice(from);
}

/** One value has one stand-in, so that an ask can still be matched with its answer. */
export interface StandIns {
  /** `digits` are those that `digitsOf` gives. */
  personal(kind: string, digits: string): string;
  /** For a secret in an id or an object's key, where two must not become one. */
  secret(value: string): string;
}

/**
 * Few, so that many values share them. Databases hold stand-ins that show these without a key, and
 * keying the same four digits lets those be converted, so that they still match the new ones.
 */
export const digitsOf = (value: string) => hash("sha256", value.toLowerCase(), "hex").slice(0, 4);

export function keyedStandIns(key: string): StandIns {
  const keyed = (text: string) => createHmac("sha256", key).update(text).digest("hex");
  return {
    personal: (kind, digits) => `[${kind}-${keyed(`${kind} ${digits}`).slice(0, 6)}]`,
    secret: (value) => `[secret-${keyed(value).slice(0, 12)}]`,
  };
}
