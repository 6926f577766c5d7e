export interface Guidance {
  /** What went wrong. */
  problem: string;
  /** What would work, as a fact: "search_tables lists the tables that exist." */
  next?: string;
  /** The value that was not recognised. */
  given?: string;
  /** The values that would have been. The nearest to `given` are suggested. */
  known?: Iterable<string>;
}

export type GuidedError = {
  isError: true;
  content: [{ type: "text"; text: string }];
};

const MAX_SUGGESTIONS = 3;
const MAX_COMPARED_LENGTH = 200;
const MIN_PART_LENGTH = 3;

/** A tool result that tells the agent what went wrong, and how to recover. */
export function guidedError({ problem, next, given, known = [] }: Guidance): GuidedError {
  const nearest = given === undefined ? [] : didYouMean(given, known);
  const suggestion = nearest.length > 0 && `Did you mean: ${nearest.join(", ")}?`;
  const text = [problem, suggestion, next].filter(Boolean).join("\n");
  return { isError: true, content: [{ type: "text", text }] };
}

/** Up to three values that are a slip away from `given`, or that contain it. Nearest first. */
export function didYouMean(given: string, known: Iterable<string>): string[] {
  const wanted = given.toLowerCase();
  const letters = [...wanted];
  if (letters.length === 0 || letters.length > MAX_COMPARED_LENGTH) return [];

  const allowed = Math.max(1, Math.floor(letters.length / 3));
  const contains = (value: string) =>
    letters.length >= MIN_PART_LENGTH && value.toLowerCase().includes(wanted);
  return [...new Set(known)]
    .map((value) => ({ value, distance: editDistance(letters, [...value.toLowerCase()]) }))
    .filter(({ value, distance }) => distance <= allowed || contains(value))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ value }) => value);
}

/** Levenshtein's, with two swapped neighbours counted as one edit. */
function editDistance(from: string[], to: string[]): number {
  const rows = [Array.from({ length: to.length + 1 }, (_, column) => column)];
  const at = (row: number, column: number) => rows[row]?.[column] ?? Infinity;
  for (let row = 1; row <= from.length; row++) {
    const distances = [row];
    rows.push(distances);
    for (let column = 1; column <= to.length; column++) {
      const isSame = from[row - 1] === to[column - 1];
      const isSwap = from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      distances[column] = Math.min(
        at(row - 1, column) + 1,
        at(row, column - 1) + 1,
        at(row - 1, column - 1) + (isSame ? 0 : 1),
        isSwap ? at(row - 2, column - 2) + 1 : Infinity,
      );
    }
  }
  return at(from.length, to.length);
}
