/** A stretch of the characters that keys are written in. */
export interface Word {
  word: string;
  index: number;
}

export const SHORTEST_KEY = 20;
const IS_OF_A_WORD = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w.+/=~:-]/.test(String.fromCharCode(code))),
);

/**
 * Every key lies within a long word. This goes through other text in strides, which a pattern does
 * not, and so spares most text every search for a key.
 */
export function longWordsIn(text: string): Word[] {
  const isOfAWord = (at: number) => {
    const code = text.charCodeAt(at);
    return code < 128 && IS_OF_A_WORD[code] === 1;
  };
  const words: Word[] = [];
  for (let from = 0; from + SHORTEST_KEY <= text.length; ) {
    let at = from + SHORTEST_KEY - 1;
    while (at >= from && isOfAWord(at)) at--;
    if (at < from) {
      at = from + SHORTEST_KEY;
      while (at < text.length && isOfAWord(at)) at++;
      words.push({ word: text.slice(from, at), index: from });
    }
    from = at + 1;
  }
  return words;
}
