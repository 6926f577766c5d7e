import protobuf from "protobufjs";
import type { Bytes } from "@/lib/readers/bytes";
import type { Format, Row } from "@/lib/readers/format";
import { MAX_RECORD_BYTES, megabytes } from "@/lib/readers/limits";
import { messageOf, UserError } from "@/lib/util/errors";
import type { JsonObject } from "@/lib/util/json";

/** The fields that we read or write, with their numbers in OTLP 1. */
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Request { repeated ResourceSpans resourceSpans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scopeSpans = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message ScopeSpans { Scope scope = 1; repeated Span spans = 2; }
  message Scope { string name = 1; }
  message Span {
    bytes traceId = 1;
    bytes spanId = 2;
    bytes parentSpanId = 4;
    string name = 5;
    int32 kind = 6;
    fixed64 startTimeUnixNano = 7;
    fixed64 endTimeUnixNano = 8;
    repeated KeyValue attributes = 9;
    repeated Event events = 11;
    SpanStatus status = 15;
  }
  message Event { string name = 2; repeated KeyValue attributes = 3; }
  message SpanStatus { string message = 2; int32 code = 3; }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message AnyValue {
    oneof value {
      string stringValue = 1;
      bool boolValue = 2;
      int64 intValue = 3;
      double doubleValue = 4;
      ArrayValue arrayValue = 5;
      KeyValueList kvlistValue = 6;
      bytes bytesValue = 7;
    }
  }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }
  message Response { PartialSuccess partialSuccess = 1; }
  message PartialSuccess { int64 rejectedSpans = 1; string errorMessage = 2; }
  message Status { int32 code = 1; string message = 2; }
`);

/** The request as OTLP's JSON has it. */
export function decodeRequest(bytes: Uint8Array): JsonObject {
  const request = root.lookupType("Request");
  try {
    return {
      resourceSpans: [],
      ...request.toObject(request.decode(bytes), { longs: String, bytes: String }),
    };
  } catch (error) {
    throw new UserError("invalid_input", `Not an OTLP trace request: ${messageOf(error)}.`);
  }
}

export function encodeMessage(
  name: "Request" | "Response" | "Status",
  value: object,
): Uint8Array<ArrayBuffer> {
  const type = root.lookupType(name);
  return new Uint8Array(type.encode(type.fromObject(value)).finish());
}

const LENGTH_BYTES = 4;

/** A Collector's file with `format: proto`, in which each request follows its length. Each counts as a line. */
async function* framedRequests(bytes: Bytes): AsyncGenerator<Row> {
  let waiting = Buffer.alloc(0);
  let line = 1;
  for await (const chunk of bytes) {
    waiting = Buffer.concat([waiting, chunk]);
    while (waiting.length >= LENGTH_BYTES) {
      const size = waiting.readUInt32BE();
      if (size > MAX_RECORD_BYTES)
        throw new UserError("too_large", `Request ${line} is over ${megabytes(MAX_RECORD_BYTES)}.`);
      if (waiting.length < LENGTH_BYTES + size) break;
      yield {
        line: line++,
        size,
        record: decodeRequest(waiting.subarray(LENGTH_BYTES, LENGTH_BYTES + size)),
      };
      waiting = waiting.subarray(LENGTH_BYTES + size);
    }
  }
  if (waiting.length > 0) yield { line, problem: "cut off: the last request is incomplete" };
}

/** It begins with a length of under 16 MB, and then the tag of a request's first field. */
export const framedProtobuf: Format = ({ signature, bytes }) =>
  /^00.{6}0a/.test(signature) ? framedRequests(bytes) : null;
