import { printable, truncate } from "@/lib/util/text";

const WORD_JOINER = "\u2060";

/** For where code formatting is not to be had: an unseen character breaks each mention and link. */
export function inertLine(text: string): string {
  const starts = /@(?=\S)|#(?=\w)|:(?=\/\/)|\bwww(?=\.)|\bGH(?=-\d)/gi;
  return printable(text.toWellFormed()).trim().replace(starts, `$&${WORD_JOINER}`);
}

/** Prose that Markdown shows as it was typed. */
export function markdownText(text: string): string {
  return inertLine(text)
    .replace(/[\\`*_[\]<>&|~!$#]/g, "\\$&")
    .replace(/^[-+=]|(?<=^\d+)[.)]/, "\\$&");
}

function backticksAround(text: string, least: number): string {
  const runs = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** Nothing in code is a mention, a link or an image, and the text cannot close its own span. */
export function codeSpan(text: string, limit = 200): string {
  const line = truncate(printable(text.toWellFormed()).trim(), limit) || " ";
  const ticks = backticksAround(line, 1);
  return ticks.length === 1 ? `\`${line}\`` : `${ticks} ${line} ${ticks}`;
}

export function codeBlock(lines: readonly string[], limit = 400): string {
  const text = lines.map((line) => truncate(printable(line.toWellFormed()), limit)).join("\n");
  const fence = backticksAround(text, 3);
  return `${fence}text\n${text}\n${fence}`;
}
