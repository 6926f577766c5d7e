import { createReadStream } from "node:fs";
import path from "node:path";
import { seededRandom, shuffled } from "@/lib/calibration/random";
import { asksOf, type Call, compareCalls } from "@/lib/model/call";
import { readCalls } from "@/lib/readers/read-calls";
import { chunks, groupBy, lastOf, type NonEmpty } from "@/lib/util/collections";

/** The calls of one true conversation, in order. */
export type Task = NonEmpty<Call>;

const SECOND = 1_000;
const MINUTE = 60 * SECOND;
const SHARE_WITHOUT_ASK = 1 / 3;

/** One run of each ask, since nothing could tell two runs apart. `truth` gives each call's task. */
export async function readTasks(
  folder: string,
  truth: ReadonlyMap<string, string>,
): Promise<Task[]> {
  const calls: Call[] = [];
  for await (const entry of readCalls(createReadStream(path.join(folder, "calls.jsonl")))) {
    if (!("call" in entry)) continue;
    const { id, timestamp } = entry.call;
    if (id !== null && timestamp !== null) calls.push({ ...entry.call, id, timestamp });
  }
  const tasks = groupBy(calls.sort(compareCalls), ({ id }) => truth.get(id));
  const runs = groupBy(tasks.values(), (task) => asksOf(task)[0] ?? task);
  return [...runs.values()].map(([first]) => first);
}

/** No tag, and one session for each user, so that neither gives a task away. */
function untagged(call: Call, user: string, time: number): Call {
  const thread = { customer: null, client: null, outcomeId: null, user, sessionId: user };
  return { ...call, ...thread, timestamp: new Date(time) };
}

/** Each user does `perUser` tasks, and pauses between one and the next. */
export function inTurn(tasks: readonly Task[], minutesApart: number, perUser: number): Call[] {
  return chunks(tasks, perUser).flatMap((own, user) => {
    let start = 0;
    return own.flatMap((task) => {
      const shift = start - task[0].timestamp.getTime();
      start = lastOf(task).timestamp.getTime() + shift + minutesApart * MINUTE;
      return task.map((call) => untagged(call, `${user}`, call.timestamp.getTime() + shift));
    });
  });
}

/** Each user runs two tasks at once, and a third of the tasks lose their ask. */
export function inPairs(tasks: readonly Task[], seed: number): Call[] {
  const random = seededRandom(String(seed));
  return chunks(shuffled(tasks, random), 2).flatMap((pair, user) =>
    pair.flatMap((task) => {
      const hasAsk = random() >= SHARE_WITHOUT_ASK;
      let time = random() * 20 * SECOND;
      return task.map((call) => {
        time += (2 + random() * 10) * SECOND;
        return { ...untagged(call, `${user}`, time), ask: hasAsk ? call.ask : null };
      });
    }),
  );
}

/** As from an agent that forgets the ask in every third call. */
export function askedMostly([first, ...rest]: Task): Task {
  return [first, ...rest.map((call, at) => (at % 3 === 1 ? { ...call, ask: null } : call))];
}

/** As from a client that sends the ask once. */
export function askedOnce([first, ...rest]: Task): Task {
  return [first, ...rest.map((call) => ({ ...call, ask: null }))];
}
