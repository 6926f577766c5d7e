import { truncate } from "@/lib/util/text";

// C0 and C1 controls but tab and line ends, marks that reorder or hide text, and lone surrogates.
const UNSEEN = /(?![\t\n]|\r\n)[\p{Cc}\p{Cs}\u200B\u202A-\u202E\u2066-\u2069\uFEFF]/gu;

const CONTROL_PICTURES = 0x2400;

/** Writes out the characters that a browser would drop or obey: NUL as ␀, others as ⟨U+202E⟩. */
export function visibleText(text: string): string {
  return text.replace(UNSEEN, (character) => {
    const code = character.charCodeAt(0);
    if (code < 0x20) return String.fromCharCode(CONTROL_PICTURES + code);
    return `⟨U+${code.toString(16).toUpperCase().padStart(4, "0")}⟩`;
  });
}

const LONGEST_NAME = 120;

/** A name from a trace, such as a customer's, made fit for a heading or a sentence. */
export function nameText(name: string): string {
  return visibleText(truncate(name, LONGEST_NAME));
}
