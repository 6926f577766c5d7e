import type { Entry } from "./transcript";

/** Below this, a pointer to an earlier output saves nothing. */
const SHORTEST_REPEAT = 120;
const SHORTEST_BINARY = 400;
const BASE64_RUN = /[A-Za-z0-9+/]+={0,2}/g;

export interface Condensed {
  entries: Entry[];
  repeatsDropped: number;
  binaryDropped: number;
}

function isBinary(run: string): boolean {
  return run.length >= SHORTEST_BINARY && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(run));
}

/** Drops what a reader learns nothing from, and leaves a mark in each place. */
export function condense(whole: readonly Entry[]): Condensed {
  const firstShownBy = new Map<string, string>();
  let repeatsDropped = 0;
  let binaryDropped = 0;

  function withoutBinary(text: string): string {
    return text.replace(BASE64_RUN, (run) => {
      if (!isBinary(run)) return run;
      binaryDropped += 1;
      return `[${run.length} characters of binary data]`;
    });
  }

  const entries = whole.map(({ heading, request, output }): Entry => {
    const entry = { heading, request: withoutBinary(request), output };
    if (output === null || output.length < SHORTEST_REPEAT) return entry;

    const earlier = firstShownBy.get(output);
    if (earlier === undefined) {
      firstShownBy.set(output, heading);
      return { ...entry, output: withoutBinary(output) };
    }
    repeatsDropped += 1;
    return { ...entry, heading: `${heading}, with the same output as ${earlier}`, output: null };
  });
  return { entries, repeatsDropped, binaryDropped };
}
