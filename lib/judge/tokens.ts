/** JSON, ids and Chinese take about three bytes a token, and English prose about four. */
const BYTES_PER_TOKEN = 3;

/** Errs on the high side for most text. Providers count differently, and few say how. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

/** No tokenizer in use makes fewer tokens of a text than it has words. */
export function fewestTokens(text: string): number {
  return text.match(/[\p{L}\p{N}]+/gu)?.length ?? 0;
}

/** Consecutive pieces of at most `tokens` each, which join into the text again. */
export function splitByTokens(text: string, tokens: number): string[] {
  const encoder = new TextEncoder();
  const room = new Uint8Array(Math.max(4, Math.floor(tokens) * BYTES_PER_TOKEN));
  const pieces: string[] = [];
  for (let rest = text; rest.length > 0; ) {
    // It stops at the last whole character that fits.
    const { read } = encoder.encodeInto(rest, room);
    pieces.push(rest.slice(0, read));
    rest = rest.slice(read);
  }
  return pieces;
}

/** The opening of a text, and a mark that says how much is left out. */
export function excerpt(text: string, tokens: number): string {
  const [opening = ""] = splitByTokens(text.slice(0, tokens * BYTES_PER_TOKEN + 1), tokens);
  if (opening.length === text.length) return text;
  return `${opening}… [${text.length - opening.length} more characters are not shown]`;
}
