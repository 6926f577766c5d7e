import type { Database } from "@/db/client";
import { objectIn } from "@/lib/readers/look-up";
import { readEntries } from "@/lib/readers/read-calls";
import { jsonRows } from "@/lib/readers/rows";
import { decodeRequest } from "@/lib/readers/spans/otlp-protobuf";
import { UserError } from "@/lib/util/errors";
import type { Json, JsonObject } from "@/lib/util/json";
import { ingestEntries } from "./ingest-entries";
import { loadIntake } from "./intake";

/** What OTLP answers with. It is empty when every span was taken. */
export interface OtlpReply {
  partialSuccess?: { rejectedSpans: number; errorMessage: string };
}

export function isProtobuf(request: Request): boolean {
  return /^application\/(x-)?protobuf\b/i.test(request.headers.get("content-type") ?? "");
}

/** An exporter with nothing to say sends {}. */
export function isOtlpJson(body: Buffer): boolean {
  return /^\s*\{\s*("resourceSpans"|\}\s*$)/.test(body.toString("latin1", 0, 200));
}

async function requestIn(body: Buffer, isBinary: boolean): Promise<JsonObject> {
  if (isBinary) return decodeRequest(body);
  const resourceSpans: Json[] = [];
  for await (const row of jsonRows([body])) {
    const list = "problem" in row ? null : (objectIn(row.record).resourceSpans ?? []);
    if (Array.isArray(list)) resourceSpans.push(list);
    else
      throw new UserError(
        "invalid_input",
        `Not an OTLP trace request: ${"problem" in row ? row.problem : '"resourceSpans" must be a list'}.`,
      );
  }
  return { resourceSpans: resourceSpans.flat() };
}

export async function ingestOtlp(
  db: Database,
  projectId: string,
  body: Buffer,
  isBinary: boolean,
  settleSeconds: number,
): Promise<OtlpReply> {
  const row = { line: 1, size: body.length, record: await requestIn(body, isBinary) };
  const intake = await loadIntake(db, projectId);
  let errorMessage = "";
  const { rejected } = await ingestEntries(db, projectId, readEntries([row], intake), {
    importId: null,
    settleSeconds,
    intake,
    earlierMappings: [],
    onRejected({ index, reason }) {
      errorMessage ||= `Span ${index}: ${reason}.`;
    },
  });
  return rejected > 0 ? { partialSuccess: { rejectedSpans: rejected, errorMessage } } : {};
}
