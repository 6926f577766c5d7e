import { jsonResponse } from "@/app/_access/responses";
import { keyRoute } from "@/app/_access/routes";
import { ingestBody } from "@/lib/ingest/ingest-body";
import { ingestOtlp, isOtlpJson, isProtobuf } from "@/lib/ingest/ingest-otlp";
import { readBody } from "@/lib/readers/request-body";
import { getConfig } from "@/lib/runtime/config";
import { asExportersExpect, otlpResponse } from "./otlp-responses";

const ingest = keyRoute("ingest", async (request, { db, project }) => {
  const body = await readBody(request);
  const settleSeconds = getConfig().VALUELOOP_SETTLE_SECONDS;
  const isBinary = isProtobuf(request);
  if (isBinary || isOtlpJson(body)) {
    return otlpResponse(await ingestOtlp(db, project.id, body, isBinary, settleSeconds), isBinary);
  }
  return jsonResponse(await ingestBody(db, project.id, body, settleSeconds));
});

export const POST: typeof ingest = async (request, context) => {
  const response = await ingest(request, context);
  return response.ok ? response : asExportersExpect(response, isProtobuf(request));
};
