import type { Call } from "@/lib/model/call";
import { common, MOST, overlap, textOf, valuesIn, wordsIn } from "./tokens";

/** What a call, or a run of calls, offers for telling its topic. */
export interface Clues {
  /** Values in the asks, arguments and the agent's notes. */
  usedValues: Set<string>;
  /** Values in the responses. */
  shownValues: Set<string>;
  argumentWords: Set<string>;
  /** Words of the asks, arguments, tool names and the agent's notes. */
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
    saidWords: wordsIn(`${said} ${call.tool}`),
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

/** Whether most of the values that one side uses are known to the other. */
export function shareValues(earlier: Clues, later: Clues): boolean {
  const passedOn = common(earlier.shownValues, later.usedValues).length;
  const passedOnShare = passedOn / Math.max(1, later.usedValues.size);
  return Math.max(passedOnShare, overlap(earlier.usedValues, later.usedValues)) >= MOST;
}

/** How many of the latest strands a call is compared with. It keeps the work linear. */
const OPEN_STRANDS = 16;

/** Calls that surely belong together: they repeat one ask, or pass values along. */
export interface Strand {
  ask: string | null;
  /** How many of the calls carried the ask. */
  askCount: number;
  /** Places in the list of calls. */
  first: number;
  last: number;
  size: number;
  clues: Clues;
}

export interface Strands<C extends Call> {
  /** In the order of the calls. */
  ofCall: Map<C, Strand>;
  /** Each pair that was open at the same time, the earlier strand first. */
  neighbours: [Strand, Strand][];
}

/** The open strand that knows most of the call's values; of equals, the latest. */
function sourceOfValues(clues: Clues, open: readonly Strand[]): Strand | undefined {
  const known = open.map(
    (strand) =>
      common(clues.usedValues, strand.clues.usedValues).length +
      common(clues.usedValues, strand.clues.shownValues).length,
  );
  const most = Math.max(0, ...known);
  return most > 0 ? open[known.indexOf(most)] : undefined;
}

export function strandsOf<C extends Call>(calls: readonly C[]): Strands<C> {
  const byAsk = new Map<string, Strand>();
  const strands: Strands<C> = { ofCall: new Map(), neighbours: [] };
  let open: Strand[] = [];

  for (const [place, call] of calls.entries()) {
    const clues = cluesOf(call);
    const known = call.ask === null ? sourceOfValues(clues, open) : byAsk.get(call.ask);
    const strand = known ?? {
      ask: call.ask,
      askCount: 0,
      first: place,
      last: place,
      size: 0,
      clues,
    };
    if (known) addClues(known.clues, clues);
    else for (const earlier of open) strands.neighbours.push([earlier, strand]);

    strand.last = place;
    strand.size += 1;
    if (call.ask !== null) {
      strand.askCount += 1;
      byAsk.set(call.ask, strand);
    }
    strands.ofCall.set(call, strand);
    open = [strand, ...open.filter((other) => other !== strand)].slice(0, OPEN_STRANDS);
  }
  return strands;
}
