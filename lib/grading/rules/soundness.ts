import { isJsonObject, type JsonObject } from "@/lib/model/json";
import type { ReadCall } from "@/lib/model/reading";
import { isBlank } from "@/lib/responses/blanks";
import { statesFailure } from "@/lib/responses/failure-cause";
import { readData, roleOf } from "@/lib/responses/read-data";
import { type Field, fieldsOf } from "./fields";

const FIELDS_CHECKED = 40;
const RECEIPT_KEY = /^(job|task|request|operation|query)_?id$/i;
const UNDER_WAY = /^(queued|pending|accepted|running|processing)$/i;
const NO_REQUEST = { tool: "", sent: [], relays: null };

/** A notice is never passed over, since it may say in any language that the rest is not to be believed. */
function castsDoubt({ key, value }: Field): boolean {
  if (typeof value !== "string" || isBlank(value)) return false;
  const gave = readData(value, NO_REQUEST);
  return gave !== "data" && (gave !== "unclear" || roleOf(key) === "notice");
}

/** Whether nothing in the record, or around it, reads as a failure, a placeholder or a caveat. */
export function isSound(record: JsonObject, { reading }: ReadCall): boolean {
  const { data, text, aside, cutMark } = reading;
  if (cutMark !== null || statesFailure(data === null ? text : aside)) return false;
  const isReceipt =
    Object.keys(record).some((key) => RECEIPT_KEY.test(key)) &&
    UNDER_WAY.test(String(record.status));
  if (isReceipt) return false;
  const around = isJsonObject(data) && data !== record ? fieldsOf(data) : [];
  return ![around, fieldsOf(record)].some((fields) =>
    fields.slice(0, FIELDS_CHECKED).some(castsDoubt),
  );
}
