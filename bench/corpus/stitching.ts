import { threadKeyOf } from "@/lib/calls/threads";
import { cutIntoSittings } from "@/lib/conversations/sittings";
import { separateTopics } from "@/lib/conversations/topics/separate-topics";
import { type Call, compareCalls } from "@/lib/model/call";
import { groupBy } from "@/lib/util/collections";
import { askedMostly, askedOnce, inPairs, inTurn, type Task } from "./arrangements";
import { scorePairs } from "./scores";

type Separate = (sitting: Call[]) => Call[][];

export interface StitchingScore {
  f1: number;
  /** Tasks found with all of their calls and no others, and how many there were. */
  exact: number;
  tasks: number;
}

export interface Arranged {
  name: string;
  /** Whether the target applies. The others show what it costs elsewhere. */
  hasTarget: boolean;
  inferred: StitchingScore;
  baseline: StitchingScore;
}

const byExactAsk: Separate = (sitting) => [...groupBy(sitting, ({ ask }) => ask).values()];

/** Each run is an arrangement of all the tasks. Their pairs are pooled. */
function score(tasks: readonly Task[], runs: Call[][], separate: Separate): StitchingScore {
  const idsIn = (run: number) => (group: readonly Call[]) => group.map(({ id }) => `${run} ${id}`);
  const found = runs.flatMap((calls, run) =>
    [...groupBy(calls.toSorted(compareCalls), threadKeyOf).values()]
      .flatMap((thread) => cutIntoSittings(thread[0], thread))
      .flatMap(separate)
      .map(idsIn(run)),
  );
  const wanted = runs.flatMap((_, run) => tasks.map(idsIn(run)));
  const truth = new Map(wanted.flatMap((ids, task) => ids.map((id) => [id, `${task}`] as const)));
  const keyOf = (ids: string[]) => JSON.stringify(ids.toSorted());
  const keys = new Set(found.map(keyOf));
  const exact = wanted.filter((ids) => keys.has(keyOf(ids))).length;
  return { f1: scorePairs(found, truth).f1, exact, tasks: wanted.length };
}

/** Stitches the tasks in memory, as the pass would, in several arrangements without their tags. */
export function measureStitching(tasks: readonly Task[], seeds: readonly number[]): Arranged[] {
  const measure = (name: string, hasTarget: boolean, ...runs: Call[][]) => ({
    name,
    hasTarget,
    inferred: score(tasks, runs, separateTopics),
    baseline: score(tasks, runs, byExactAsk),
  });
  const paired = measure("two at once", true, ...seeds.map((seed) => inPairs(tasks, seed)));
  // Tasks that came without an ask would follow each other with nothing between them.
  if (tasks.some((task) => task.every(({ ask }) => ask === null))) return [paired];
  return [
    measure("4 minutes apart", true, inTurn(tasks, 4, tasks.length)),
    measure("4 minutes apart, 4 to a user", true, inTurn(tasks, 4, 4)),
    measure("4 minutes apart, asked once", false, inTurn(tasks.map(askedOnce), 4, 4)),
    measure("4 minutes apart, asked mostly", false, inTurn(tasks.map(askedMostly), 4, 4)),
    measure("1 minute apart, 4 to a user", false, inTurn(tasks, 1, 4)),
    paired,
  ];
}
