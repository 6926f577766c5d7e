import { wordSet } from "./words";

/** What a verb does to the data behind a server. */
export type Action = "read" | "create" | "update" | "delete" | "send" | "run";

const VERBS: [Action, ReadonlySet<string>][] = [
  [
    "read",
    wordSet(`
      get find search list show read fetch look lookup view describe explain tell give display check
      see retrieve locate browse inspect count compare summarize summarise analyze analyse report
      trace identify verify confirm pull preview explore calculate compute estimate recommend suggest
      navigate visit extract download
    `),
  ],
  [
    "create",
    wordSet(`
      create add insert make book schedule reserve register upload write save import invite buy
      purchase duplicate copy clone attach submit place
    `),
  ],
  [
    "update",
    wordSet(`
      update edit change modify set rename move assign reassign unassign mark tag untag label close
      reopen resolve approve reject merge enable disable activate deactivate archive restore reset
      replace upgrade downgrade reschedule postpone transfer grant revoke certify deprecate fix
      exchange refund pay patch put upsert link unlink lock unlock pause resume cancel escalate
      annotate
    `),
  ],
  ["delete", wordSet("delete remove drop erase purge destroy clear wipe truncate unsubscribe")],
  ["send", wordSet("send post email notify publish share reply forward")],
  ["run", wordSet("run rerun execute trigger start restart stop deploy invoke launch evaluate")],
];

const ACTIONS = new Map(
  VERBS.flatMap(([action, verbs]) => [...verbs].map((verb) => [verb, action])),
);

/** The action of a lower-case verb in its plain form, or null for any other word. */
export function actionOf(word: string): Action | null {
  return ACTIONS.get(word) ?? null;
}

/** `run` is neither: running a query reads, and running a job writes. */
export function isWrite(action: Action | null): boolean {
  return action !== null && action !== "read" && action !== "run";
}
