const TOO_LARGE = [
  /\b(result|response|output|content)\b.{0,80}\bexceed(s|ed)\b.{0,30}\b(max|limit|token|context)/i,
  /\b(result|response|output)s? (is |was |are |were )?too (large|long|big)\b/i,
  /\b(large|full) (tool )?(output|result|response)\b.{0,40}\b(saved|written) to\b/i,
];

/** Whether the text is a client's notice, standing where an output too large for it was. */
export function isTooLargeNotice(text: string): boolean {
  const opening = text.slice(0, 200).trimStart();
  if (/^[{"]|^\[\s*[{"]/.test(opening)) return false;
  return TOO_LARGE.some((notice) => notice.test(opening));
}

const CUT_MARKS = [
  /[[(<][^[\]()<>\n]{0,60}\b(truncated|clipped|cut off)\b[^[\]()<>\n]{0,100}[\])>]/i,
  /[[(<][^[\]()<>\n]{0,20}\d (more )?(char|byte|line|row|token)\w* (omitted|cut|removed)[^\])>\n]{0,20}[\])>]/i,
  /(\.\.\.|…) ?(truncated|\(?\d[\d,]{0,12} more (char|byte|line|row|item)\w*\)?)/i,
  /(?<=^|[\n>.] ?)(output|content|response|results?) (was |were |has been )?truncated\b/i,
  /"(is_?)?truncated": ?true/i,
];

const MARK_REACH = 300;

/** Cuts are marked at the end, or where the middle was taken out. Elsewhere it is only a word. */
export function findCutMark(text: string): string | null {
  const middle = Math.max(0, Math.floor(text.length / 2) - MARK_REACH);
  const places = [text.slice(-MARK_REACH), text.slice(middle, middle + 2 * MARK_REACH)];
  for (const place of places) {
    if (!/truncated|clipped|cut|omitted|removed|more/i.test(place)) continue;
    for (const mark of CUT_MARKS) {
      const found = mark.exec(place);
      if (found) return found[0];
    }
  }
  return null;
}
