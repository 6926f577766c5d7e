import type { Call } from "@/lib/model/call";
import { reportsFailure, wasCancelled } from "@/lib/model/call-status";
import { isRedactionMark } from "@/lib/model/measurability";
import type { Gave, ReadCall, Reading, ReplyMeaning } from "@/lib/model/reading";
import { distinct, extend } from "@/lib/util/collections";
import { isJsonObject } from "@/lib/util/json";
import { type Contents, unwrap } from "./envelope";
import { failureCause, NOT_FOUND } from "./failure-cause";
import { CANCELLATION, findCutMark, isTooLargeNotice } from "./notices";
import { readData } from "./read-data";
import { isWebPage, readText, visibleText } from "./read-text";
import { type Request, requestOf, withoutEchoes } from "./request";
import { replyKeyOf, templateOf } from "./stock-reply";

/** What members have said of a project's stock replies, by reply key. */
export type ReplyMeanings = ReadonlyMap<string, ReplyMeaning>;

/** Adds what the call gave. This is the only place that decides it. */
export function readCall<Given extends Call>(
  call: Given,
  meanings?: ReplyMeanings,
): Given & ReadCall {
  return extend(call, { reading: readingOf(call, meanings) }) as Given & ReadCall;
}

function readingOf(call: Call, meanings?: ReplyMeanings): Reading {
  const contents = unwrap(call.response);
  const isKept = call.response !== null && !isRedactionMark(contents.text);
  const response = isKept ? contents : unwrap(null);
  const error = unwrap(typeof call.error === "boolean" ? null : call.error);
  const errorType = call.shape?.errorType ?? "";
  const request = requestOf(call);

  const isFlagged = reportsFailure(call) || contents.flagged || isFlaggedBeside(call);
  const message = () => messageOf(error) || messageOf(response) || errorType;
  const wasTooLarge = isTooLargeNotice(isFlagged ? message() : response.text);
  const isCancelled =
    wasCancelled(call) ||
    contents.awaitsInput ||
    (isFlagged &&
      [message(), error.text, response.text].some((said) => CANCELLATION.test(said.slice(0, 300))));

  // What the call says of itself is not open to any reading of its words.
  let stated: Gave | null = null;
  if (isCancelled) stated = "cancelled";
  else if (isFlagged) stated = "error";
  else if (wasTooLarge) stated = "withheld";
  else if (!isKept)
    stated = call.shape?.rowCount === 0 || call.shape?.bytes === 0 ? "nothing" : "withheld";

  const template = stated ? null : templateOf(response.text, request);
  const replyKey = template === null ? null : replyKeyOf(call, template);
  const meaning = (replyKey && meanings?.get(replyKey)) || null;
  const gave = stated ?? meaning ?? readBody(response, request);

  const reading: Reading = {
    gave,
    isReported: stated === "error",
    text: gave === "error" || gave === "cancelled" ? message() : contents.text,
    data: contents.data,
    aside: contents.aside,
    cause: null,
    cutMark: findCutMark(contents.text),
    wasTooLarge,
    replyKey,
    meaning,
  };
  if (gave === "error") {
    // The codes and types around a message often say more than it does.
    const said = [
      error.text,
      isWebPage(response.text) ? "" : response.text,
      reading.text,
      errorType,
    ];
    reading.cause = failureCause(
      withoutNames(distinct(said).filter(Boolean).join("\n"), request),
      call.status,
    );
  } else if (gave === "nothing" && saysNoSuchThing(response.text)) reading.cause = "not_found";
  return reading;
}

/** A flag that stood beside the response, in a call that was stored with it as metadata. */
function isFlaggedBeside({ metadata }: Call): boolean {
  return metadata?.isError === true || metadata?.is_error === true || metadata?.success === false;
}

function readBody({ text, data, aside }: Contents, request: Request): Gave {
  if (data === null) return readText(text, request);
  const gave = readData(data, request);
  // A file of JSON may hold anything, such as a recorded error.
  const isFile = () =>
    request.sent.some((value) => value.endsWith(".json")) && request.relays() !== null;
  if (gave === "error" && isFile() && aside === "" && withoutEchoes(text, request.sent) === text)
    return "unclear";
  // "Error: {…}" is an error, however much its details hold.
  const isErrorsDetail = aside !== "" && text.trimStart().startsWith(aside.slice(0, 20));
  if (isErrorsDetail && readText(aside, request) === "error") return "error";
  return gave === "unclear" && aside !== "" ? readText(aside, request) : gave;
}

function saysNoSuchThing(text: string): boolean {
  return /not.found|not exist|no such/i.test(text) && NOT_FOUND.test(text);
}

/** "No such table: rate_limits" speaks of no rate limit. */
function withoutNames(message: string, { sent }: Request): string {
  return withoutEchoes(
    message,
    sent.filter((value) => /^[\w -]{4,60}$/.test(value)),
  );
}

function messageOf({ text, data }: Contents): string {
  if (isWebPage(text)) return visibleText(text);
  if (!isJsonObject(data)) return text;
  const report = isJsonObject(data.error) ? data.error : data;
  const messages = [report.message, report.msg, report.error, report.detail, report.reason];
  const message = messages.find((each) => typeof each === "string");
  if (text.startsWith("{")) return message || text;
  // The text and the structured content may each tell a half.
  return message && !text.includes(message) ? `${text}\n${message}` : text;
}
