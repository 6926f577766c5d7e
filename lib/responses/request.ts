import type { Call } from "@/lib/model/call";
import type { Json } from "@/lib/util/json";
import { remembering } from "@/lib/util/text";
import { statesFailure } from "./failure-cause";

/** What was asked of a tool, as far as it bears on how the answer is read. */
export interface Request {
  /** Without the prefix that a client may give it. */
  tool: string;
  /** The plain values among the arguments, longest first. */
  sent: string[];
  /** Whose words the tool passes on: logs and results, which tell of failures, or people's writing. */
  relays(): Relayed;
}

type Relayed = "logs" | "writing" | null;

const wordIn = (words: string) => new RegExp(`\\b(${words.trim().split(/\s+/).join("|")})s?\\b`);

const LOGS = wordIn(`
  log error exception trace traceback stacktrace crash failure alert incident console output stdout
  stderr tail health healthcheck ping diagnostic diagnose lint validate probe exec execute command shell
  job build run test login auth oauth
`);
const WRITING = wordIn(`
  file document doc note page message mail email comment commit issue ticket article post thread
  content snippet gist readme wiki search read cat memory transcript template clipboard
  channel chat reply review feedback
`);

const relayedBy = remembering((tool): Relayed => {
  const words = tool
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[\W_]+/g, " ")
    .toLowerCase();
  // `run_query` and `execute_sql` run nothing whose output could be an error of its own.
  if (LOGS.test(words) && !/^(run|execute) (\w+ )?(sql|query|report|search)\b/.test(words))
    return "logs";
  return WRITING.test(words) ? "writing" : null;
});

const MAX_VALUES = 20;
const LONGEST_VALUE = 300;

function valuesIn(value: Json, depth: number, found: string[] = []): string[] {
  if (typeof value !== "object") found.push(String(value));
  else if (value !== null && depth > 0)
    for (const item of Object.values(value).slice(0, MAX_VALUES)) valuesIn(item, depth - 1, found);
  return found;
}

/** A log file, or an error that is being looked up. */
function asksForFailure(value: string): boolean {
  if (/\.(log|err|out)$|\b(http|error|status) [45]\d\d\b/i.test(value)) return true;
  return value.includes(" ") && statesFailure(value);
}

export function requestOf(call: Pick<Call, "tool" | "arguments">): Request {
  const sent = valuesIn(call.arguments, 2)
    .filter((value) => value !== "" && value.length <= LONGEST_VALUE)
    .sort((a, b) => b.length - a.length);
  const tool = call.tool.split("__").at(-1) ?? call.tool;
  return { tool, sent, relays: () => (sent.some(asksForFailure) ? "logs" : relayedBy(tool)) };
}

export const GAP = "…";

/** The text with a gap wherever it repeats one of the values, which come longest first. */
export function withoutEchoes(text: string, values: readonly string[]): string {
  return values
    .filter((value) => value.length > 2 && text.includes(value))
    .reduce(withoutEcho, text);
}

/** Without a pattern for the value, which would take longer to compile than to run. */
function withoutEcho(text: string, value: string): string {
  let kept = "";
  let from = 0;
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, Math.max(from, at + 1))) {
    if (/\w/.test(text.charAt(at - 1) + text.charAt(at + value.length))) continue;
    kept += text.slice(from, at) + GAP;
    from = at + value.length;
  }
  return kept + text.slice(from);
}
