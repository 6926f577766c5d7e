import { isJsonObject, type Json, type JsonObject } from "@/lib/model/json";
import { isEmptyData } from "./emptiness";
import type { Contents } from "./envelope";
import { anyOf } from "./failure-cause";

/** Openings that only an error has, however much follows them. */
const ERROR_OPENING = anyOf(
  /^(\w+ ){0,2}(error|exception|fatal|failure)( -?\d+| \([^)\n]{1,30}\))?(:|\]|>| - )/,
  /^[\w.]{1,60}(error|exception):|^traceback \(most recent|^panic:|^(错误|失败|エラー)[:：]/,
  /^error (while|when|during|executing|calling|fetching|searching|retrieving|getting)\b/,
  /^an? (\w+ )?(error|exception) (has )?occurred|^exception in thread\b/,
);

/** Openings that an article's title may share, so they count in a short text only. */
const SHORT_ERROR_OPENING = anyOf(
  /^(failed|unable) to \w|^(could ?n['’o]t|cannot|can['’]t) \w/,
  /^error( (?!(handling|logging|reporting|tracking|monitoring)\b[^:\n]*(\n|$))\w+ing\b|\W*$)/,
  /^([a-z]\w* ){1,2}(failed|timed out)(\s*$|[:.\n]| (with|after|for|because|due|while)\b)/,
  /^(http\S* )?[45]\d\d:? (bad|unauth|forbidden|too many|internal|service|gateway|request)/,
  /^(internal server error|bad gateway|gateway time-?out|too many requests|unauthori[sz]ed)\b/,
  /^(forbidden|timeout|timed out)(\s*$|[:.]| after| while| waiting)|^something went wrong/,
  /^(access|permission) denied|^(api )?(rate limit|quota) (exceeded|reached)|^rate limited/,
  /^(unknown|no such) tool\b|^tool \S+ not found|^connection (refused|reset|closed|timeout)/,
  /^(invalid|missing( required)?) (arg|param|input|api key|token|credential)/,
  /^authentication (is )?required|^you (do not|don['’]t) have (access|permission)/,
  /^(the )?(\w+ ){0,2}(service|server|index|back ?end|database|api) (is )?(\w+ly )?(unavailable|down|unreachable|overloaded)/,
  /^(the )?(\w+ ){1,3}is (currently|temporarily) unavailable\W+(please )?try again/,
  /^(the )?(upstream |server |request |query |operation ){1,2}(timeout\W*$|did not respond)/,
  /^you( have|['’]ve)? (exceeded|hit|reached) (your|the) (\w+ )?(rate limit|quota)/,
  /^(i|we) (encountered|ran into|hit) an? \w* ?(error|problem)|^there was an? (error|problem)/,
  /^(i|we) (could ?n['’o]t|(was|were|am|are) unable to) \w/,
);

/** A proxy's page, passed on as the output. */
const ERROR_PAGE = /<title>\s*(429|5\d\d) [a-z]/i;

const SHORT_ERROR = 500;

/** The start of a message, past any markup, emoji or apology. */
function openingOf(text: string): string {
  return text
    .slice(0, SHORT_ERROR)
    .replace(/^[^\p{L}\p{N}]+/u, "")
    .replace(/^(i['’]m sorry|sorry|oops|unfortunately)\W+(but )?/i, "");
}

function isErrorProse(text: string): boolean {
  const opening = openingOf(text);
  if (ERROR_OPENING.test(opening) || ERROR_PAGE.test(opening)) return true;
  if (text.length > SHORT_ERROR) return false;
  const isShouted = opening.startsWith("ERROR ") && !opening.trim().includes("\n");
  return isShouted || SHORT_ERROR_OPENING.test(opening);
}

const FAILED = /^(error|fail|failed|failure)$/i;
/** The keys of a report of failure. An object with others may be a record of a failed job. */
const REPORT_KEY =
  /^(err(or)?s?(_?\w+)?|message|msg|details?|reason|code|status(_?code)?|success|ok|result|type|title|hint|query|tool|stack|path|timestamp|retry\w*|(request|trace|correlation)_?id|documentation_url|meta|extensions|server|service|(took|elapsed|duration)\w*)$/i;

function isErrorData(data: JsonObject): boolean {
  const saysError = data.status === "error" && typeof data.message === "string";
  if (data.ok === false || data.success === false || saysError) {
    return !("id" in data || "name" in data);
  }

  const code = Number([data.status, data.statusCode, data.status_code, data.code].find(isCode));
  const words = [data.status, data.result, data.type].filter((word) => typeof word === "string");
  const messages = [data.message, data.detail, data.result].filter(
    (text) => typeof text === "string",
  );
  const complaints = [data.error, data.errors, data.error_message, data.errorMessage];
  const saysSo =
    complaints.some((complaint) => complaint && !isEmptyData(complaint)) ||
    words.some((word) => FAILED.test(word)) ||
    messages.some(isErrorProse) ||
    (code >= 400 && code < 600);
  if (!saysSo) return false;
  return Object.entries(data).every(([key, value]) => REPORT_KEY.test(key) || isEmptyData(value));
}

function isCode(value: Json | undefined): boolean {
  return typeof value === "number" || (typeof value === "string" && /^\d{3}$/.test(value));
}

/** A batch tool reports on each item, in a list of results or under the item's path. */
function isFailedBatch(data: JsonObject): boolean {
  const reports = Object.entries(data).flatMap(([key, value]) =>
    /^(results?|responses?)$|[/.]/.test(key) ? value : null,
  );
  const isFailure = (report: Json) =>
    isJsonObject(report) && ("error" in report || "reason" in report) && isErrorData(report);
  return reports.length > 0 && reports.every(isFailure);
}

/** Whether an output that came with a clean status is a failure all the same. */
export function hidesFailure({ text, data }: Contents): boolean {
  if (isJsonObject(data) && (isErrorData(data) || isFailedBatch(data))) return true;
  const isAllData = data !== null && /^[[{]/.test(text.slice(0, 50).trimStart());
  return !isAllData && isErrorProse(text);
}
