import type { Call } from "@/lib/model/call";
import { groupBy } from "@/lib/util/collections";
import { common, textOf, valuesIn, wordsIn } from "./tokens";

/** What a call, or a run of calls, offers for telling its topic. */
export interface Clues {
  /** Values in the asks, arguments and the agent's notes. */
  usedValues: Set<string>;
  /** Values in the responses. */
  shownValues: Set<string>;
  argumentWords: Set<string>;
  /** Words of the asks, arguments and the agent's notes. */
  saidWords: Set<string>;
  shownWords: Set<string>;
  tools: Set<string>;
  servers: Set<string>;
  sessions: Set<string>;
}

function cluesOf(call: Call): Clues {
  const argumentText = textOf(call.arguments);
  const said = `${textOf([call.ask, call.rationale, call.queryIntent])}${argumentText}`;
  const shown = textOf(call.response);
  return {
    usedValues: valuesIn(said),
    shownValues: valuesIn(shown),
    argumentWords: wordsIn(argumentText),
    saidWords: wordsIn(said),
    shownWords: wordsIn(shown),
    tools: new Set([call.tool.toLowerCase()]),
    servers: new Set([call.server ?? ""]),
    sessions: new Set(call.sessionId === null ? [] : [call.sessionId]),
  };
}

function addClues(target: Clues, more: Clues): void {
  for (const kind of Object.keys(target) as (keyof Clues)[]) {
    for (const clue of more[kind]) target[kind].add(clue);
  }
}

/** How many of the latest strands a call is compared with. It keeps the work linear. */
const OPEN_STRANDS = 16;

/** An agent's calls for one ask come closer than this. After longer, the user has likely spoken. */
const PAUSE_MS = 120_000;

/** Calls that surely belong together: they repeat one ask, or pass values along. */
export interface Strand {
  ask: string | null;
  /** How many of the sitting's calls carry the ask. */
  askCount: number;
  /** The last ask before its first call. */
  previousAsk: string | null;
  /** Places in the list of calls. */
  first: number;
  last: number;
  /** The times of those two calls, in milliseconds. */
  startedAt: number;
  endedAt: number;
  size: number;
  clues: Clues;
}

export function pauseBetween(earlier: Strand, later: Strand): boolean {
  return later.startedAt - earlier.endedAt > PAUSE_MS;
}

export const repeatsAsk = (strand: Strand) => strand.askCount > 1;

export interface Strands<C extends Call> {
  /** In the order of the calls. */
  ofCall: Map<C, Strand>;
  /** Each pair that was open at the same time, the earlier strand first. */
  neighbours: [Strand, Strand][];
}

/** The open strand that knows most of the call's values; of equals, the latest. */
function sourceOfValues({ usedValues }: Clues, open: readonly Strand[]): Strand | undefined {
  const known = open.map(
    ({ clues }) =>
      common(usedValues, clues.usedValues).length + common(usedValues, clues.shownValues).length,
  );
  const most = Math.max(0, ...known);
  return most > 0 ? open[known.indexOf(most)] : undefined;
}

export function strandsOf<C extends Call>(calls: readonly C[]): Strands<C> {
  const carriers = groupBy(calls, ({ ask }) => ask);
  const byAsk = new Map<string, Strand>();
  const strands: Strands<C> = { ofCall: new Map(), neighbours: [] };
  let open: Strand[] = [];
  let previousAsk: string | null = null;

  for (const [place, call] of calls.entries()) {
    const { ask } = call;
    const time = call.timestamp.getTime();
    const fresh: Strand = {
      ask,
      askCount: ask === null ? 0 : (carriers.get(ask)?.length ?? 0),
      previousAsk,
      first: place,
      last: place,
      startedAt: time,
      endedAt: time,
      size: 0,
      clues: cluesOf(call),
    };
    const running = open.filter((other) => other.ask === null && !pauseBetween(other, fresh));
    const known = ask === null ? sourceOfValues(fresh.clues, running) : byAsk.get(ask);
    if (known) addClues(known.clues, fresh.clues);
    else for (const earlier of open) strands.neighbours.push([earlier, fresh]);

    const strand = known ?? fresh;
    strand.last = place;
    strand.endedAt = time;
    strand.size += 1;
    if (ask !== null) byAsk.set(ask, strand);
    previousAsk = ask ?? previousAsk;
    strands.ofCall.set(call, strand);
    open = [strand, ...open.filter((other) => other !== strand)].slice(0, OPEN_STRANDS);
  }
  return strands;
}
