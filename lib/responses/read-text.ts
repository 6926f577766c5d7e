import type { Gave } from "@/lib/model/reading";
import { isBlank, isMisprint } from "./blanks";
import { anyOf, statesFailure } from "./failure-cause";
import {
  CANCELLATION,
  CONFIRMATION,
  isMarkedAsError,
  saysNothingFound,
  talliesNothing,
} from "./notices";
import { type Request, withoutEchoes } from "./request";
import { BULLET, labelled, linesOf, TABLE_RULE } from "./text-records";

/** Servers' own notices are short. A longer text is content, unless it opens as an error. */
export const LONGEST_NOTICE = 500;
const LINES_READ = 4000;

const isHeading = (line: string) => /^#{1,6} |[:：]$/.test(line);

/** Past any markup, emoji or apology. */
function wordsOf(line: string): string {
  return line
    .replace(/^[^\p{L}\p{N}]+/u, "")
    .replace(/^(i['’]m sorry|sorry|oops|unfortunately)\W+(but )?/i, "");
}

/**
 * A text is taken for a notice only if it has the shape of one, and is then read by its words.
 * Anything with structure is content, and a sentence that says nothing known is unclear.
 */
export function readText(text: string, request: Request): Gave {
  if (isWebPage(text)) return readPage(visibleText(text), request);
  const lines = linesOf(text.trim().slice(0, LINES_READ)).filter(Boolean);
  if (text.length <= LINES_READ && isHollow(lines, text)) return "nothing";
  if (/[\0\uFFFD].*[\0\uFFFD]/s.test(text.slice(0, 200))) return "unclear";

  const [first = "", second = ""] = lines;
  const isShort = text.length <= LONGEST_NOTICE;
  if (isShort && CANCELLATION.test(wordsOf(first))) return "cancelled";
  if (isShort && talliesNothing(lines)) return "nothing";

  // A heading such as "Results for orders:" may come first.
  const openings = (isHeading(first) && second ? [first, second] : [first])
    .filter((line) => !isItem(line))
    .map((line) => wordsOf(withoutEchoes(line, request.sent)));
  if (openings.some(opensAsError)) return errorOrLookAlike(lines, request);
  if (openings.some((line) => CONFIRMATION.test(line))) return "data";

  const isProse =
    isShort && lines.length <= 3 && !lines.some((line) => isItem(line) || labelled(wordsOf(line)));
  const said = isProse ? [wordsOf(withoutEchoes(lines.join(" "), request.sent))] : openings;
  if (said.map(withoutNoughts).some(statesFailure)) {
    const gave = errorOrLookAlike(lines, request);
    return gave === "error" && isAboutWhatWasSent(first, request) ? "unclear" : gave;
  }

  const hasNoMore = isShort ? factsIn(lines) < 2 : /^no /i.test(openings[0] ?? "");
  if (hasNoMore && openings.some(saysNothingFound)) return "nothing";
  const hasStructure = lines.length > 2 || lines.some(isItem) || isValue(lines);
  return !isShort || hasStructure ? "data" : "unclear";
}

/** In a tally such as "40 sent, 0 failed, 0 timed out", a failure is named to say that there was none. */
function withoutNoughts(line: string): string {
  const clauses = line.split(/[,;，；、]/);
  const isTally = clauses.filter((clause) => /\d/.test(clause)).length > 1;
  return isTally ? clauses.filter((clause) => !/(?<![\d.])0(?!\.?\d)/.test(clause)).join() : line;
}

/** "Order 12 is late, since the carrier's service is down" tells of the order, and not of the call. */
function isAboutWhatWasSent(line: string, { sent }: Request): boolean {
  return /^\W*?(?!\w+ing )(the )?(\w+ )?…/i.test(withoutEchoes(line, sent));
}

/** "Could not find it" has the form of an error, and is a plain miss. */
function opensAsError(line: string): boolean {
  const isMiss = /^(\w+ )?(could|can|unable)/i.test(line) && saysNothingFound(line);
  return !isMiss && isMarkedAsError(line);
}

/** A line of a list or a record, which names its own subject and so is no notice about the call. */
function isItem(line: string): boolean {
  return (
    BULLET.test(line) ||
    /^[\s#*[(]*(#\d|[A-Z]+-\d|\d{4}-\d\d-\d\d|[\da-f]{7,40} )|^\||^\[(image|audio|resource)/.test(
      line,
    ) ||
    /^(title|subject|summary|name|description|from)$/i.test(labelled(line)?.[0] ?? "")
  );
}

/** A number, a path or an id on each line, with or without a label; or a heading and its text. */
function isValue(lines: string[]): boolean {
  const isToken = (value: string) => /^[!-~]+$/.test(value);
  if (lines.length > 1 && (lines[0]?.startsWith("#") || factsIn(lines) > 1)) return true;
  return lines.every((line) => isToken(labelled(line)?.[1] ?? line));
}

/** Labels that an error has as well as a record. */
const DIAGNOSTIC_LABEL =
  /error|exception|code|^status$|message|reason|detail|cause|hint|suggest|stack|trace|request|url|time|retry|type|tool|note/i;

function factsIn(lines: string[]): number {
  const isFact = ([label, value]: [string, string]) =>
    value !== "" && !DIAGNOSTIC_LABEL.test(label);
  return lines.map(labelled).filter((entry) => entry && isFact(entry)).length;
}

/** A frame with nothing in it: headings, labels, an empty table or fence, or misprints. */
function isHollow(lines: string[], text: string): boolean {
  const isFrame = (line: string) =>
    /^\s*(```\w*|<\/?\w[^<>]*>(<\/\w+>)?|\d+\s*[→|:]|loading\W*)$/i.test(line);
  const body = lines.filter((line) => !isFrame(line));
  const isEmptyTable =
    body.length <= 3 && body.at(-2)?.includes("|") && TABLE_RULE.test(body.at(-1) ?? "");
  if (isEmptyTable) return true;
  const hasEmptyFence = text.includes("```") && /(^|\n)```\w*\s*```\s*$/.test(text);
  if (hasEmptyFence) return body.every((line) => isHeading(line) || labelled(line));

  let [blanks, misprints, filled] = [0, 0, 0];
  for (const line of body) {
    if (isHeading(line)) continue;
    const value = labelled(line)?.[1] ?? line.replace(BULLET, "");
    if (isMisprint(value)) misprints++;
    else if (isBlank(value)) blanks++;
    else if (++filled > 1) return false;
  }
  // One line may name what was asked for, so long as all the others are misprinted.
  if (filled === 1) return misprints > 1;
  return (
    blanks + misprints > 0 ||
    !body.some((line) => line.length > 80 || isMarkedAsError(wordsOf(line)))
  );
}

/** Only the server itself says that a tool, or its fetching of something, failed. */
const OWN_ERROR = anyOf(
  /^\W*(mcp error|tool\b|error (executing|calling|running|in) (the )?tool)/,
  /^\W*(error:? )?(error|(failed|unable) to|could not) (fetch|get|retriev|read|list|search|query)/,
);
const ADVICE =
  /\b(please|try|retry|check|contact|visit|link|sign in|log in|authori[sz]|upgrade)|https?:/i;

/** The text has an author, which a server's own error has not. */
const AUTHORED =
  /\b(I|[Mm]y|anyone)\b(?!\/|['’]m| (could|was|am|can|encountered|ran|hit|do|have|need))|\b(posted|written|reported) by\b/;

/** An issue, a file or a log may open with the very words of an error, and is then content. */
function errorOrLookAlike(lines: string[], { tool, sent, relays }: Request): Gave {
  const [first = "", ...rest] = lines;
  if (factsIn(rest) >= 2) return "data";
  const namesTool = /[_A-Z]/.test(tool) && lines.some((line) => line.includes(tool));
  if (namesTool || OWN_ERROR.test(first)) return "error";
  if (relays() === "logs" || AUTHORED.test(withoutEchoes(first, sent))) return "unclear";
  if (relays() === null || rest.length === 0) {
    // An article on `TypeError` starts as the error does.
    return sent.some((value) => wordsOf(first).startsWith(`${value}:`)) ? "unclear" : "error";
  }
  const speaksToCaller = rest.filter((line) => ADVICE.test(line)).length * 2 >= rest.length;
  return speaksToCaller || withoutEchoes(first, sent) !== first ? "error" : "unclear";
}

/** A shell shows its title, and perhaps "Loading". */
const LONGEST_SHELL = 80;

/** A page that shows next to nothing is an application's shell, or a proxy's notice. */
function readPage(shown: string, request: Request): Gave {
  if (shown.length > LONGEST_NOTICE) return "data";
  const wantsMarkup =
    /html|generate|render/i.test(request.tool) ||
    request.sent.some((value) => /^(?!https?:)(.*\.)?html?$/.test(value));
  if (wantsMarkup && !/^[45]\d\d\b/.test(shown)) return "unclear";
  if (statesFailure(shown) || /^([45]\d\d|error)\b/i.test(shown)) return "error";
  return shown.length <= LONGEST_SHELL ? "nothing" : "unclear";
}

const PAGE_REACH = 200_000;
const PASSWORD_FIELD = /^<input\b.*type=["']?password/is;

export function isWebPage(text: string): boolean {
  return /(^|\n)\s*(<!--[^>]*-->\s*)?<(!doctype html|html|head|body)[\s>]/i.test(
    text.slice(0, 300),
  );
}

/** What a browser without scripts would show, title first. */
export function visibleText(page: string): string {
  return page
    .slice(0, PAGE_REACH)
    .replace(/<(script|style|noscript|template)\b.*?(<\/\1>|$)/gis, " ")
    .replace(/<[^<>]*>/g, (tag) => (PASSWORD_FIELD.test(tag) ? " Please sign in. " : " "))
    .replace(/\s+/g, " ")
    .trim();
}
