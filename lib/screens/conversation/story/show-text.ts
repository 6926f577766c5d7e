import type { Gap, Mark, MarkKind, Run } from "./shown";

export interface Range {
  from: number;
  to: number;
}

/** Characters shown on each side of a mark that lies beyond the opening. */
const CONTEXT = 160;
const LONGEST_MARK = 600;
/** A gap shorter than this would take more room than the text that it hides. */
const SHORTEST_GAP = 80;
/** A line takes this much of the allowance however short it is, so that the height is bounded too. */
export const LINE_COST = 60;

/** Moves a cut that would split a surrogate pair to just after it. */
function wholeCharacter(text: string, index: number): number {
  const splitsPair = index > 0 && (text.codePointAt(index - 1) ?? 0) > 0xffff;
  return splitsPair ? index + 1 : index;
}

function openingEnd(text: string, from: number, allowance: number): number {
  let end = from;
  let left = allowance;
  for (const line of text.slice(from, from + allowance).split("\n")) {
    if (left <= 0) break;
    end += Math.min(line.length + 1, left);
    left -= Math.max(line.length + 1, LINE_COST);
  }
  return end;
}

function locate(text: string, marks: readonly Mark[]): (Range & { kind: MarkKind })[] {
  return marks
    .map(({ kind, quote }) => {
      // Text that was cut may also speak of cutting; the mark that did it comes last.
      const from = kind === "cut" ? text.lastIndexOf(quote) : text.indexOf(quote);
      return { kind, from, to: wholeCharacter(text, from + Math.min(quote.length, LONGEST_MARK)) };
    })
    .filter(({ from, to }) => from >= 0 && to > from)
    .sort((a, b) => a.from - b.from);
}

/** The opening of a range of text, and each mark in its context, with gaps for the rest. */
export function showText(
  text: string,
  allowance: number,
  marks: readonly Mark[] = [],
  range: Range = { from: 0, to: text.length },
): (Run | Gap)[] {
  const pieces: (Run | Gap)[] = [];
  const end = Math.min(range.to, text.length);
  let at = range.from;

  function showUpTo(index: number, mark: MarkKind | null = null): void {
    const to = Math.min(wholeCharacter(text, index), end);
    if (to <= at) return;
    pieces.push({ kind: "run", from: at, text: text.slice(at, to), mark });
    at = to;
  }

  function skipUpTo(index: number): void {
    const to = wholeCharacter(text, index);
    if (to - at < SHORTEST_GAP) {
      showUpTo(to);
    } else {
      pieces.push({ kind: "gap", from: at, to });
      at = to;
    }
  }

  let shownUntil = openingEnd(text, at, allowance);
  for (const mark of locate(text, marks)) {
    showUpTo(Math.min(shownUntil, mark.from));
    skipUpTo(Math.min(mark.from - CONTEXT, end));
    showUpTo(mark.from);
    showUpTo(mark.to, mark.kind);
    shownUntil = Math.max(shownUntil, mark.to + CONTEXT);
  }
  showUpTo(shownUntil);
  skipUpTo(end);
  return pieces;
}
