import { isJsonObject } from "@/lib/util/json";
import { type Finding, replaceFindings } from "./marks";

/** The keys under which an eval's result quotes what a server or a model said. */
export const ATTEMPT_QUOTES = ["reason", "answer", "arguments", "excerpt"];

/** Changes the text beneath these keys of one of our own records, and leaves its ids and states. */
export function maskQuotes<Value>(
  value: Value,
  keys: readonly string[],
  mask: (text: string, key: string) => string,
  maskKey: (key: string) => string,
): Value {
  function walk(inner: unknown, key: string, isQuote: boolean): unknown {
    if (typeof inner === "string") return isQuote ? mask(inner, key) : inner;
    if (Array.isArray(inner)) return inner.map((item) => walk(item, key, isQuote));
    if (!isJsonObject(inner) || inner instanceof Date) return inner;
    return Object.fromEntries(
      Object.entries(inner).map(([name, each]) => [
        isQuote ? maskKey(name) : name,
        walk(each, name, isQuote || keys.includes(name)),
      ]),
    );
  }
  return walk(value, "", false) as Value;
}

const SHORTEST = 4;
/** A quote may be cut short. This much of a value's start is taken for the value. */
const TELLING_START = 12;
const WORD_START = /(?<![\p{L}\d])\S/gu;

/** Values that were taken out of a call. A quote of one seldom has the name that gave it away. */
export class TakenValues {
  private readonly byStart = new Map<string, Map<string, string>>();

  add(value: string, mark: string): void {
    if (value.length < SHORTEST) return;
    const start = value.slice(0, TELLING_START);
    this.byStart.set(start, (this.byStart.get(start) ?? new Map()).set(value, mark));
  }

  maskIn(text: string): string {
    if (this.byStart.size === 0) return text;
    const findings = [...text.matchAll(WORD_START)].flatMap(({ index }) => this.at(text, index));
    return replaceFindings(text, findings);
  }

  private at(text: string, start: number): Finding[] {
    const findings: Finding[] = [];
    for (let length = SHORTEST; length <= TELLING_START; length++) {
      for (const [value, mark] of this.byStart.get(text.slice(start, start + length)) ?? []) {
        let end = start;
        while (end - start < value.length && text[end] === value[end - start]) end++;
        const isCut = /^(?:…|\.\.\.|$)/.test(text.slice(end, end + 3));
        const isWhole = end - start === value.length && !/[\p{L}\d]/u.test(text[end] ?? "");
        if (isWhole || isCut) findings.push({ start, end, mark });
      }
    }
    return findings;
  }
}
