import { FOREIGN_WORDS, looksEnglish, splitWords } from "@/lib/language/words";
import type { ReadCall, Reading } from "@/lib/model/reading";
import { isBlank } from "@/lib/responses/blanks";
import { failureCause, statesFailure } from "@/lib/responses/failure-cause";
import { readData, roleOf } from "@/lib/responses/read-data";
import { oncePer } from "@/lib/util/collections";
import { isJsonObject, type JsonObject } from "@/lib/util/json";
import { sentValues } from "./arguments";
import { type Field, fieldsOf } from "./fields";

const FIELDS_CHECKED = 40;
const RECEIPT_KEY = /^(job|task|request|operation|query)_?id$/i;
const UNDER_WAY = /^(queued|pending|accepted|running|processing)$/i;
const NO_REQUEST = { tool: "", sent: [], relays: () => null };

/** A notice is never passed over, since it may say in any language that the rest is not to be believed. */
function castsDoubt({ key, value }: Field): boolean {
  if (/^retry_?(after|in)/i.test(key) && !isBlank(value)) return true;
  if (typeof value !== "string" || isBlank(value)) return false;
  const gave = readData(value, NO_REQUEST);
  return gave !== "data" && (gave !== "unclear" || roleOf(key) === "notice");
}

/** An English sentence, or a word or two that could not tell of an outage. */
function isPlainValue(value: string): boolean {
  const words = splitWords(value);
  if (value.trim().split(/\s+/).length > 3)
    return looksEnglish(value) && !words.some((word) => FOREIGN_WORDS.has(word));
  if (!/^[!-~]+( [!-~]+)?$/.test(value)) return false;
  const isInnocent = ["other", "refused"].includes(failureCause(value, null));
  return (
    value.includes("@") || (isInnocent && !words.some((word) => /^(down|unavailable)$/.test(word)))
  );
}

/** An echo and one more field is also how a server says, in any words, that it has no answer. */
function mayBeANotice(fields: Field[], call: ReadCall): boolean {
  if (fields.length > FIELDS_CHECKED) return false;
  const sent = sentValues(call).map(({ text }) => text);
  const [only, ...others] = fields.filter(({ value }) => !sent.includes(String(value)));
  if (!only || others.length > 0 || fields.length === 1) return false;
  const { value } = only;
  return typeof value === "string" && !isBlank(value) && !isPlainValue(value.slice(0, 300));
}

const holdsDoubt = oncePer((record: JsonObject) =>
  fieldsOf(record).slice(0, FIELDS_CHECKED).some(castsDoubt),
);

const isDoubtful = oncePer(
  ({ data, text, aside, cutMark }: Reading) =>
    cutMark !== null ||
    statesFailure(data === null ? text : aside) ||
    (isJsonObject(data) && holdsDoubt(data)),
);

/** Whether nothing in the record, or around it, reads as a failure, a placeholder or a caveat. */
export function isSound(record: JsonObject, call: ReadCall): boolean {
  const isReceipt =
    Object.keys(record).some((key) => RECEIPT_KEY.test(key)) &&
    UNDER_WAY.test(String(record.status));
  if (isReceipt || isDoubtful(call.reading)) return false;
  return !mayBeANotice(fieldsOf(record), call) && !holdsDoubt(record);
}
