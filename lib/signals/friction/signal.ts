import type { SeenKind } from "@/lib/model/signals";
import { groupBy, lastOf, type NonEmpty, sum } from "@/lib/util/collections";
import type { Request } from "./request";

export interface Signal {
  kind: SeenKind;
  server: string | null;
  tool: string;
  /** For a detour or an order: the tool that the agent should have gone to. */
  otherTool?: string;
  /** The calls that tell the story, in order. */
  callIds: string[];
  /** The bytes of each call that a better interface would have spared. */
  waste: ReadonlyMap<string, number>;
}

export type Detector = (calls: readonly Request[]) => Signal[];

/** The first call names the tool. */
export function signalOf(
  kind: SeenKind,
  calls: NonEmpty<Request>,
  wasted: readonly Request[],
): Signal {
  const [{ server, tool }] = calls;
  const waste = new Map(wasted.map(({ id, bytes }) => [id, bytes]));
  return { kind, server, tool, callIds: calls.map(({ id }) => id), waste };
}

/** A call that two signals blame is wasted once. */
export function wasteOf(signals: readonly Signal[]): { wastedCalls: number; wastedBytes: number } {
  const waste = new Map(signals.flatMap((signal) => [...signal.waste]));
  return { wastedCalls: waste.size, wastedBytes: Math.round(sum([...waste.values()])) };
}

type OfTool = Pick<Signal, "server" | "tool">;

export const toolKeyOf = ({ server, tool }: OfTool) => JSON.stringify([server, tool]);

export function byTool<Call extends OfTool>(calls: readonly Call[]): NonEmpty<Call>[] {
  const [first] = calls;
  // With one server, as is usual, a tool's name is key enough, and none has to be built.
  const isOneServer = calls.every(({ server }) => server === first?.server);
  return [...groupBy(calls, isOneServer ? ({ tool }) => tool : toolKeyOf).values()];
}

/**
 * The runs of `fewest` calls or more to one tool, in which every call follows on from the one
 * before. Comparing arguments is slow, so a tool with too few calls is passed over.
 */
export function runsOf(
  calls: readonly Request[],
  fewest: number,
  followsOn: (earlier: Request, later: Request) => boolean,
): NonEmpty<Request>[] {
  const runs: NonEmpty<Request>[] = [];
  for (const toOneTool of calls.length < fewest ? [] : byTool(calls)) {
    let run: NonEmpty<Request> | undefined;
    for (const call of toOneTool.length < fewest ? [] : toOneTool) {
      if (run && followsOn(lastOf(run), call)) {
        run.push(call);
      } else {
        run = [call];
        runs.push(run);
      }
    }
  }
  return runs.filter((run) => run.length >= fewest);
}
