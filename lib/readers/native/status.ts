import type { CallStatus } from "@/lib/model/call";
import type { ReadSettings, StatusMeaning } from "@/lib/model/intake";
import { scalarText } from "@/lib/readers/look-up";
import { isJsonObject, type Json, type JsonObject } from "@/lib/util/json";
import { remembering } from "@/lib/util/text";
import { snakeCase } from "./field-names";

/** A spreadsheet writes TRUE and FALSE in its user's language. */
const YES = /^(true|t|yes|y|wahr|vrai|verdadero|verdadeiro|vero|waar)$/i;
const NO = /^(false|f|no|n|falsch|faux|falso|onwaar)$/i;
const NO_ERROR = /^(none|null|nil|ok|no errors?)$/i;
const NOT_SAID = /^(n\/?a|[-–—])?$/i;

const anyOf = (phrases: string) => new RegExp(`\\b(${phrases.trim().split(/,\s+/).join("|")})\\b`);

const SUCCESS =
  /^(status code |tool |call )?(ok|okay|success|successful|succeeded|succeed|completed?|done|finished|passed|pass|validation warning)( successfully| ok)?$/;
const WITHOUT_ERRORS = /(^| )((no|0|with no|without) errors?|error free)$/;
const FAILURE = anyOf(`
  err, errors?, errored, fail, failed, failure, exception, fatal, crash, crashed, unsuccessful,
  nok, not (ok|successful)`);
const CAUSE = anyOf(`
  timed? ?out, exceeded, exhausted, rate ?limit(ed)?, throttled, too many requests, unknown tool,
  not ?found, no such, unauthori[sz]ed, unauthenticated, forbidden, denied, refused, rejected,
  not (allowed|implemented), unimplemented, unavailable, unreachable, invalid, bad (request|gateway),
  internal`);
const CANCELLATION = anyOf(`
  cancel(l?ed|lation)?, abort(ed)?, interrupted, input required, (requires|needs|awaiting) input,
  client closed`);
/** "Succeeded after timeout" tells of a failure that was overcome. */
const MIXED = /^(ok|success\w*|succeeded|completed?|done|recovered) (after|despite|on retry)\b/;
const NEGATION = /\b(no|not(?! (ok|successful))|non|never|without)\b/;

/** An error type is stored unmasked, so a sentence is not taken for one. */
const ERROR_TYPE = /^[a-z]{1,20}(_[a-z]{1,20}){0,3}$/;
const MAX_WORD_LENGTH = 100;
/** JSON-RPC's codes for a request that was cancelled, and for one that needs more input. */
const CANCELLING_CODES = ["-32800", "-32042"];

interface Meaning {
  status: CallStatus;
  errorType?: string;
}

function meaningOfPhrase(text: string): Meaning | null {
  const word = snakeCase(text);
  const phrase = word.replaceAll("_", " ");
  if (YES.test(phrase) || SUCCESS.test(phrase) || WITHOUT_ERRORS.test(phrase))
    return { status: "ok" };
  if (NO.test(phrase)) return { status: "error" };

  const typed: Meaning =
    /^[\w -]+$/.test(text) && ERROR_TYPE.test(word)
      ? { status: "error", errorType: word }
      : { status: "error" };
  if (MIXED.test(phrase)) return null;
  if (CAUSE.test(phrase)) return typed;
  if (NEGATION.test(phrase) && !FAILURE.test(phrase.split(" ")[0] ?? "")) return null;
  if (CANCELLATION.test(phrase) && !/\bfail/.test(phrase)) return { status: "cancelled" };
  if (!FAILURE.test(phrase)) return null;
  return phrase.replace(FAILURE, "") === "" ? { status: "error" } : typed;
}

const meaningOf = remembering((text): Meaning | null => {
  const [, code] =
    /^(?:http[ _-]?)?([1-5]\d\d)(?:[.,]0+|[ :_-]+[a-z][a-z _'-]*)?$/i.exec(text) ?? [];
  if (code) return { status: Number(code) };
  if (/^-32\d{3}$/.test(text))
    return { status: CANCELLING_CODES.includes(text) ? "cancelled" : "error" };
  return meaningOfPhrase(text);
});

/** True or false, however a logger or a spreadsheet writes it. Null for anything else. */
export function flagValue(value: Json | undefined): boolean | null {
  const text = scalarText(value).trim();
  if (YES.test(text) || /^1([.,]0+)?$/.test(text)) return true;
  return NO.test(text) || /^0([.,]0+)?$/.test(text) ? false : null;
}

type Flag = [whenTrue: StatusMeaning, whenFalse: StatusMeaning | null];

const FLAGS: [name: RegExp, flag: Flag][] = [
  [/^(errors?|err|errored|erroroccurred|fail|failed|failure|exception)$/, ["error", "ok"]],
  [/^(ok|success|successful|succeeded|succeed)$/, ["ok", "error"]],
  [/^timedout$/, ["error", null]],
  [/^(cancell?ed|aborted)$/, ["cancelled", null]],
];

const flagNamed = remembering((name): Flag | null => {
  const letters = name.toLowerCase().replace(/[^a-z\d]/g, "");
  const bare = letters.replace(/^(tool|call)?(is|has|had|was|did)?|flag$/g, "");
  return FLAGS.find(([pattern]) => pattern.test(bare))?.[1] ?? null;
});

/** What a field such as `isError` or `success` says. Null for any other field or value. */
export function statusByFlag(name: string, value: Json | undefined): StatusMeaning | null {
  const flag = flagNamed(name);
  const isSet = flag && flagValue(value);
  return flag && isSet !== null ? flag[isSet ? 0 : 1] : null;
}

/** An `error` of TRUE or "no" says whether there was one, and is no message. */
export function isErrorFlag(error: Json | undefined): boolean {
  return flagValue(error) !== null || NO_ERROR.test(scalarText(error).trim());
}

/** Spans give a status as {code, message}. */
function textOf(status: Json | undefined): string {
  const text = scalarText(isJsonObject(status) ? status.code : status).trim();
  return NOT_SAID.test(text) ? "" : text;
}

/** What a status means unless a person says otherwise. Null for an unknown word. */
export function usualStatus(status: Json | undefined): CallStatus | null {
  return meaningOf(textOf(status))?.status ?? null;
}

/** The native format's own statuses mean the same in every project. */
const isNative = (text: string) => /^(ok|error|cancelled|[1-5]\d\d)$/.test(text);

const isClean = (status: CallStatus) =>
  status === "ok" || (typeof status === "number" && status < 400);

/** A flag of failure outranks a clean status. A cancelled call may well be flagged as failed too. */
function overall(said: CallStatus | null, flags: readonly StatusMeaning[]): CallStatus | null {
  const isFlagged = flags.includes("error") && (said === null || isClean(said));
  const status = isFlagged ? "error" : (said ?? flags[0] ?? null);
  // Beside a clean status, a column named Cancelled is more likely about an order.
  return status === "error" && flags.includes("cancelled") ? "cancelled" : status;
}

/** A status as it was written, in the form in which a person can give it a meaning. */
export interface StatusWord {
  word: string;
  /** Null when the call was left with no status. */
  status: CallStatus | null;
}

/** The record with the status of the native format, from its status word and its flags. */
export function withStatusRead(
  record: JsonObject,
  statusWords: ReadSettings["statusWords"],
): { record: JsonObject; statusWord: StatusWord | null } {
  const text = textOf(record.status);
  const word = text.toLowerCase().slice(0, MAX_WORD_LENGTH);
  const chosen = !isNative(word) && Object.hasOwn(statusWords, word) ? statusWords[word] : null;
  const usual = meaningOf(text);
  const meaning = chosen && chosen !== usual?.status ? { status: chosen } : usual;

  const flags = Object.keys(record)
    .map((name) => statusByFlag(name, record[name]))
    .filter((flag) => flag !== null);
  const status = overall(meaning?.status ?? null, flags);
  const read: JsonObject = { ...record, status };
  if (isErrorFlag(record.error)) read.error = null;
  if (meaning?.errorType && NOT_SAID.test(scalarText(record.error_type)))
    read.error_type = meaning.errorType;

  // What the status cannot hold becomes metadata.
  const saysMore = meaning ? status === "error" && /[^\w -]|( .*){4}/.test(text) : text !== "";
  if (saysMore || (typeof record.status === "object" && record.status !== null))
    read.status_as_sent = record.status ?? null;
  return { record: read, statusWord: text && !isNative(word) ? { word, status } : null };
}
