import { type HashedCall, rehash } from "@/lib/calls/hashed-call";
import type { Call } from "@/lib/model/call";
import { reportsFailure } from "@/lib/model/call-status";
import { isMaskedFrom } from "@/lib/privacy/masked-from";
import { MAX_NAME_LENGTH } from "@/lib/readers/limits";
import { isErrorFlag } from "@/lib/readers/native/status";
import { hashOf } from "@/lib/util/hash";
import { canonicalJson, isJsonObject, type Json } from "@/lib/util/json";
import { truncate } from "@/lib/util/text";

const MINUTE = 60_000;
const MAX_STEM_LENGTH = MAX_NAME_LENGTH - 17;

const IDENTITY = {
  tool: "tool",
  customer: "customer",
  user: "user",
  sessionId: "session",
} as const;
const IDENTIFYING = Object.keys(IDENTITY) as (keyof typeof IDENTITY)[];

/** What the spare ids of one sender's id begin with. They must fit the limit, or no export would load. */
export function stemOf(id: string): string {
  return id.length <= MAX_STEM_LENGTH ? id : truncate(id, MAX_STEM_LENGTH - 32) + hashOf(id);
}

/**
 * The id of a call whose sender's id is taken. It follows from what tells calls apart, so the order
 * of arrival cannot change it. Databases hold these, so it must never change.
 */
export function spareIdOf(call: HashedCall): string {
  const when = call.timedOnArrival ? [call.ask, call.outcomeId] : call.timestamp.getTime();
  return `${stemOf(call.id)}~${hashOf([when, call.arguments, call.filters]).slice(0, 16)}`;
}

/** For a row whose spare id is taken too, since only its tool, caller or outcome tells it apart. */
export function lastIdOf({ id, contentHash }: HashedCall): string {
  return `${stemOf(id)}~${contentHash.slice(0, 16)}`;
}

/** Null for an id that is not a spare one. */
export function stemInSpareId(id: string): string | null {
  return /^(.*)~.{16}$/s.exec(id)?.[1] ?? null;
}

export function hasOutcome({ response, error, status, shape }: Call): boolean {
  return response !== null || error !== null || status !== null || shape !== null;
}

export function areSimultaneous(a: HashedCall, b: HashedCall): boolean {
  return !a.timedOnArrival && !b.timedOnArrival && a.timestamp.getTime() === b.timestamp.getTime();
}

/** A call is compared with every other of its id in a batch. */
function onceEach(write: (value: Json) => string): (value: Json) => string {
  const written = new WeakMap<object, string>();
  return (value) => {
    if (typeof value !== "object" || value === null) return write(value);
    const text = written.get(value) ?? write(value);
    written.set(value, text);
    return text;
  };
}

const textOf = onceEach(canonicalJson);

/** What one of the two leaves unsaid is no difference. */
function differ(a: Json, b: Json): boolean {
  if (a === null || b === null || a === b) return false;
  if (typeof a !== "object" || typeof b !== "object") return true;
  return textOf(a) !== textOf(b);
}

/** A mask may have been switched off between two sendings. */
function differUnmasked(known: Json, repeat: Json): boolean {
  return differ(known, repeat) && !isMaskedFrom(known, repeat);
}

const isEmpty = (value: Json) => isJsonObject(value) && Object.keys(value).length === 0;

/** Why a record cannot be the call that has its id, time and arguments, or null when it can. */
export function conflictBetween(known: Call, repeat: Call): string | null {
  const differing = IDENTIFYING.find((key) => differ(known[key], repeat[key]));
  if (!differing) return null;
  return `the id "${repeat.id}" belongs to a call of another ${IDENTITY[differing]}, and no time or arguments tell the two apart`;
}

/** How long after its request a record can still be the answer. */
function isInTimeFor(request: HashedCall, answer: HashedCall): boolean {
  const wait = answer.timestamp.getTime() - request.timestamp.getTime();
  // One that states the arguments again may well be a second try.
  const isAnswerAlone = request.arguments !== null && answer.arguments === null;
  return wait >= 0 && wait <= (answer.durationMs ?? 0) + (isAnswerAlone ? 60 : 1) * MINUTE;
}

/** A log may write a call's request and its answer apart, each with its own time. */
function areHalves(a: HashedCall, b: HashedCall): boolean {
  if (hasOutcome(a) === hasOutcome(b)) return false;
  const [request, answer] = hasOutcome(b) ? [a, b] : [b, a];
  const isUntimed = a.timedOnArrival || b.timedOnArrival;
  return (isUntimed || isInTimeFor(request, answer)) && conflictBetween(a, b) === null;
}

/** Whether a record is another call than the one that has its id. JSON-RPC and sheets reuse ids. */
export function isAnotherCall(known: HashedCall, repeat: HashedCall): boolean {
  const isSameTime = areSimultaneous(known, repeat);
  const isTied = isSameTime || areHalves(known, repeat);
  if (!isTied && !known.timedOnArrival && !repeat.timedOnArrival) return true;
  // These two are given as arguments, and lifted out of them.
  if (!isSameTime && (differ(known.ask, repeat.ask) || differ(known.outcomeId, repeat.outcomeId)))
    return true;
  if (differ(known.filters, repeat.filters)) return true;
  // A logger may write {} in the half that does not know the arguments.
  const isLeftOut = isTied && [known, repeat].some((each) => isEmpty(each.arguments));
  const bothAnswer = known.response !== null && repeat.response !== null;
  return differUnmasked(known.arguments, repeat.arguments) && !(isLeftOut && !bothAnswer);
}

/** Two whole rows with no time to tie them, which ended differently, are two calls. */
export function endsOtherwise(known: HashedCall, row: HashedCall): boolean {
  const areWhole =
    hasOutcome(known) && hasOutcome(row) && (known.arguments === null) === (row.arguments === null);
  if (!areWhole || !known.timedOnArrival || !row.timedOnArrival) return false;
  return (
    reportsFailure(known) !== reportsFailure(row) || differUnmasked(known.response, row.response)
  );
}

/** Whether a record is no more than the answer that the call holds already. */
export function repeatsAnswer(known: HashedCall, repeat: HashedCall): boolean {
  return (
    known.arguments !== null &&
    repeat.arguments === null &&
    known.response !== null &&
    repeat.response !== null &&
    isInTimeFor(known, repeat) &&
    !contradicts(known, repeat)
  );
}

const COMPARED = [...IDENTIFYING, "ask", "response", "status", "error"] as const;

export function contradicts(known: Call, repeat: Call): boolean {
  return COMPARED.some((field) => differ(known[field], repeat[field]));
}

/** A call that was masked after it was stored has kept its hash, and with that its grades and labels. */
function keptIfSame(known: HashedCall, { contentHash, ...call }: HashedCall): HashedCall {
  const isSame = contentHash === known.contentHash || contentHash === rehash(known).contentHash;
  return isSame ? known : { contentHash, ...call };
}

/** A repeat adds what was missing and replaces nothing, so a sparse one can do no harm. */
export function fillGaps(known: HashedCall, repeat: HashedCall): HashedCall {
  const said = Object.entries(known).filter(([, value]) => value !== null);
  const { timestamp, timedOnArrival } =
    known.timedOnArrival && !repeat.timedOnArrival ? repeat : known;
  const filled = { ...known, ...repeat, ...Object.fromEntries(said) };
  return keptIfSame(
    known,
    rehash({ ...filled, timestamp, timedOnArrival, importId: known.importId }),
  );
}

/**
 * The very record that gave a call, read under other settings. Its time and its status are what we
 * made of it and not what it said, so those two are corrected.
 */
export function readAgain(known: HashedCall, repeat: HashedCall): HashedCall {
  const isRestated = repeat.status !== null && differ(known.status, repeat.status);
  const open = {
    ...known,
    timedOnArrival: known.timedOnArrival || !repeat.timedOnArrival,
    error: isErrorFlag(known.error) ? null : known.error,
    ...(isRestated && { status: null, shape: null }),
  };
  return keptIfSame(known, fillGaps(rehash(open), repeat));
}
