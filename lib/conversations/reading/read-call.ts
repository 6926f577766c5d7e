import type { Call } from "@/lib/model/call";
import { reportsFailure } from "@/lib/model/call-status";
import { extend } from "@/lib/model/collections";
import { isJsonObject, type Json } from "@/lib/model/json";
import { isRedactionMark } from "@/lib/model/measurability";
import type { FailureCause, OutputKind, ReadCall, Reading } from "@/lib/model/reading";
import { isEmptyData, saysNothingFound } from "./emptiness";
import { type Contents, unwrap } from "./envelope";
import { failureCause, NOT_FOUND } from "./failure-cause";
import { hidesFailure } from "./hidden-failure";
import { findCutMark, isTooLargeNotice } from "./notices";

/** Adds what the call's output amounts to, whatever its status claims. */
export function readCall(call: Call): ReadCall {
  return extend(call, { reading: readOutput(call) });
}

function readOutput(call: Call): Reading {
  const contents = unwrap(call.response);
  const { text, data, awaitsInput } = contents;
  const isKept = call.response !== null && !isRedactionMark(text);
  const cutMark = findCutMark(text);
  const readAs = (kind: OutputKind, cause: FailureCause | null = null, said = text): Reading => ({
    kind,
    text: said,
    data,
    cutMark,
    cause,
    awaitsInput,
  });

  if (reportsFailure(call) || contents.flagged || hidesFailure(contents)) {
    const failure = readFailure(call, isKept ? contents : unwrap(null));
    return readAs(failure.kind, failure.cause, failure.text);
  }
  if (!isKept) return readAs(kindOfShape(call));
  if (awaitsInput) return readAs("unseen");
  if (isTooLargeNotice(text)) return readAs("lost");
  if (!isEmpty(contents, call.arguments)) return readAs("answer");

  const saysNotFound = /not.found|not exist|no such/i.test(text) && NOT_FOUND.test(text);
  return readAs("empty", saysNotFound ? "not_found" : null);
}

function readFailure(call: Call, response: Contents): Pick<Reading, "kind" | "text" | "cause"> {
  const error = typeof call.error === "boolean" ? unwrap(null) : unwrap(call.error);
  const errorType = call.shape?.errorType ?? "";
  const text = messageOf(error) || messageOf(response) || errorType;
  if (isTooLargeNotice(text)) return { kind: "lost", text, cause: null };

  // The codes and types around a message often say more than it does.
  const said = [error.text, response.text, errorType].filter(Boolean).join("\n");
  const cause = failureCause(withoutEchoes(said, call.arguments), call.status);
  return { kind: cause === "not_found" ? "empty" : "error", text, cause };
}

const PLAIN_NAME = /^[\w -]{4,60}$/;

/** "No such table: rate_limits" speaks of no rate limit. */
function withoutEchoes(message: string, sent: Json): string {
  const names = Object.values(isJsonObject(sent) ? sent : {}).filter(
    (value) => typeof value === "string" && PLAIN_NAME.test(value),
  );
  if (names.length === 0) return message;
  return message.replace(new RegExp(String.raw`\b(${names.join("|")})\b`, "g"), "X");
}

function messageOf({ text, data }: Contents): string {
  if (!isJsonObject(data) || !text.startsWith("{")) return text;
  const report = isJsonObject(data.error) ? data.error : data;
  const messages = [report.message, report.error, report.detail];
  return messages.find((message) => typeof message === "string") || text;
}

function kindOfShape({ shape }: Call): OutputKind {
  return shape?.rowCount === 0 || shape?.bytes === 0 ? "empty" : "unseen";
}

function isEmpty({ text, data }: Contents, sent: Json): boolean {
  if (data === null) return text.trim() === "" || saysNothingFound(text);
  return isEmptyData(data, new Set(isJsonObject(sent) ? Object.values(sent) : []));
}
