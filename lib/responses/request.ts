import type { Call } from "@/lib/model/call";
import { isJsonObject, type Json } from "@/lib/util/json";
import { remembering } from "@/lib/util/text";
import { statesFailure } from "./failure-cause";

/** What was asked of a tool, as far as it bears on how the answer is read. */
export interface Request {
  /** Without the prefix that a client may give it. */
  tool: string;
  /** The plain values among the arguments, longest first. */
  sent: string[];
  /** Whose words the tool passes on: logs and results, which tell of failures, or people's writing. */
  relays: "logs" | "writing" | null;
}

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

const relayedBy = remembering((tool): Request["relays"] => {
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

function valuesIn(value: Json, depth: number): string[] {
  if (typeof value !== "object") return [String(value)];
  if (value === null || depth === 0) return [];
  const inner = isJsonObject(value) ? Object.values(value) : value;
  return inner.slice(0, MAX_VALUES).flatMap((item) => valuesIn(item, depth - 1));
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
  return { tool, sent, relays: sent.some(asksForFailure) ? "logs" : relayedBy(tool) };
}

export const GAP = "…";

/** The text with a gap wherever it repeats one of the values, which come longest first. */
export function withoutEchoes(text: string, values: readonly string[]): string {
  return values
    .filter((value) => value.length > 2 && text.includes(value))
    .reduce((rest, value) => {
      const escaped = value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      return rest.replace(new RegExp(`(?<!\\w)${escaped}(?!\\w)`, "g"), GAP);
    }, text);
}
