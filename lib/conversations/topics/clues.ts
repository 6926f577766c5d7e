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

export function cluesOf(call: Call): Clues {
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

export function addClues(target: Clues, more: Clues): void {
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
