import { anyOf, NOT_FOUND } from "./failure-cause";

/** The word itself, in the languages that servers are most often written in. */
export const ERROR_WORD =
  /error|exception|fatal|failure|failed|erro|erreur|échec|errore|fehler|fehlgeschlagen|fout|błąd|hata|ошибка|错误|錯誤|失败|失敗|异常|エラー|오류|실패/
    .source;

const MARKED_AS_ERROR = new RegExp(
  [
    // A label that ends in the word: "Database error:", "ValueError:", "[ERROR]", "Search failed".
    String.raw`^(?!\d+ \p{L}+s )[^:：\n]{0,60}(${ERROR_WORD})( -?\d+| ?\([^)\n]{1,40}\))?( ?[:：\]>]| - |[.!。]?$)(?! ?(none|null|no|0|false)\W*$)`,
    // A sentence that starts with it: "Error fetching…", "Fehler beim…", "Failed to…".
    String.raw`^(${ERROR_WORD}) (?!(rate|count|budget|code|message|log|page|handling|logging|reporting|tracking|monitoring)s?\b)`,
    /^(unable to|could ?n['’o]t|could not|cannot|can['’]t) \w|^(i|we) (could ?n['’o]t|could not|(was|were|am|are) unable to) /
      .source,
    /^(there was |(i|we) (encountered|ran into|hit) )?an? (\w+ )?(error|exception|problem)\b|^traceback \(|^(panic|no such (column|table|function)):/
      .source,
    /^(\w+ ){1,3}failed (with|after|for|because|due|while|to)\b|^(http\S* )?[45]\d\d:? (bad|unauth|forbidden|too many|internal|service|gateway|request)/
      .source,
  ].join("|"),
  "iu",
);

/** Whether a line presents itself as an error, whatever the error is. */
export function isMarkedAsError(line: string): boolean {
  return MARKED_AS_ERROR.test(line);
}

const NOTHING_FOUND = anyOf(
  /^(there (are|were|is) |(i|we) found |found )?(no|0|zero) (\S+ ){0,3}(results?|match(es|ing)?|hits|rows?|records?|items|entries|data|content|changes)\b/,
  /^(there (are|were|is) |you have )?(no|0) \S[^\n]{0,80}\b(found|returned|match(ed|es)?|exists?|available|named|called|scheduled)\b/,
  /^(there (are|were) no|you have no|found (0|no)) \w|^no \w+s (for|in|with|on)\b|^nothing (\w+ )?(found|match|to \w+|here)/,
  /^[^\n]{0,120}\b((returned|yielded|found|matched|gave) (no|0|zero|nothing)|(did ?n['’o]t|did not) (match|return) any|is empty)\b/,
  /^([^\n]{0,80}: ?)?\(?(0 (results|rows|matches)|none|empty( \w+)?|no content)\)?\.?$/,
  /\b(enable|requires?|turn on) javascript\b/,
  /^(keine|aucun|sin resultados|no se encontr|nenhum|没有|无结果)/,
);

export function saysNothingFound(line: string): boolean {
  return NOTHING_FOUND.test(line) || NOT_FOUND.test(line);
}

const ZERO_TALLY =
  /^(\(0 rows\)|empty set\b.*|(results|matches|hits)( found)?: ?(0|none)|(found|exists): ?(false|no)|(update|delete) 0)$|\b0 (rows?|records?)(\(s\))? (were )?(affected|updated|deleted|changed)|\b(updated|deleted|removed|changed) 0 \w/i;

/** A count of nought: under a table, as the outcome of a change, or as all that the text has to say. */
export function talliesNothing(lines: string[]): boolean {
  const opensWithNone = /^\W*(\p{L}+:? )?0 \p{L}+\(?s\b/u.test(lines[0] ?? "");
  const isAllNoughts = lines.every((line) => /\b0\b/.test(line) && !/[1-9]/.test(line));
  return (opensWithNone && isAllNoughts) || lines.some((line) => ZERO_TALLY.test(line));
}

/** "Successfully moved…", "Transfer successful", "Created issue 12". */
export const CONFIRMATION =
  /^(?![^.\n]*\b(not|no|but)\b)([^.:\n]{0,80}\bsuccess(ful(ly)?)?\b|(ok|done)\W*$|(created|updated|deleted|saved|added|removed|moved|sent|wrote)\b)/i;

/** The caller gave up, or is needed. A cancelled order is neither. */
export const CANCELLATION = anyOf(
  /^(the )?(client|user) (has )?(cancell?ed|aborted|rejected|declined|denied|interrupted|stopped waiting|doesn['’]t want to proceed)/,
  /^(\w*error\W+(-?\d+\W+)?)?(the )?((tool|request|call|operation|execution|task) ){0,2}(was |has been )?((cancell?ed|aborted|interrupted|rejected) by (the )?(user|client))/,
  /^(mcp error -?\d+: )?(the )?(tool|request|call)( call)? (was )?cancell?ed\W*$|^the (call was abandoned|task ended as cancelled)/,
  /-32042\b|-32800\b/,
);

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
