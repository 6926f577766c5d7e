/** Our own tag, and the control tokens that local servers obey wherever they find them. */
const ESCAPES_FENCE = /<(?=[\s/]{0,8}trace|[|｜]|\/?s>|(?:start|end)_of_turn)|\[(?=\/?INST\])/gi;

/** Text that cannot close a fence. It is also well formed, which providers insist on. */
export function defused(text: string): string {
  return text.toWellFormed().replace(ESCAPES_FENCE, (mark) => (mark === "<" ? "&lt;" : "&#91;"));
}

/** Marks someone else's text as data. The rubric tells the judge what the tag means. */
export function fenced(text: string): string {
  return `<trace>\n${defused(text)}\n</trace>`;
}
