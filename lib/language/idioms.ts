import { normaliseName } from "./naming";

/** Ways of asking whose meaning lies in their grammar, and the same with a noun for it. */
const IDIOMS: [RegExp, string][] = [
  [/^(the )?user (wants|needs|would like|asked|is asking)( to)?\b/i, "please"],
  [/\bwhat(?: is|['’]s| are) (.+?)(?: used)? for\W*$/i, "what is the purpose of $1"],
  [/\bwhat(?: is|['’]s) in\b/i, "what is the content of"],
  [/\bwhat does (.+) stand for\b/i, "what is the meaning of $1"],
  [/\bwhat (depends|relies) on\b/i, "what is downstream of"],
  [/\bwhat feeds( into)?\b/i, "what is upstream of"],
  [/\b(?:what|where) does (.+) (?:depend on|come from)\b/i, "what is upstream of $1"],
];

/** Short last parts are file extensions and domains. */
const QUALIFIED = /\b([\w.]+)\.([a-z_]\w{4,})\b/gi;

/** The ask, reworded so that all it wants is a noun. `sent` holds the values that calls sent. */
export function inPlainWords(ask: string, sent: ReadonlySet<string>): string {
  const isSent = (name: string) => sent.has(normaliseName(name));
  const plain = IDIOMS.reduce((text, [idiom, meaning]) => text.replace(idiom, meaning), ask);
  // The agent opened `orders` to learn about `orders.net_total`.
  return plain.replace(QUALIFIED, (whole, parent: string, part: string) =>
    isSent(parent) && !isSent(whole) ? `"${part}" in ${parent}` : whole,
  );
}
