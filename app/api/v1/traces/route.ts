import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { readBody } from "@/lib/formats/request-body";
import { ingestBody } from "@/lib/ingest/ingest-body";
import { getConfig } from "@/lib/runtime/config";

export const POST = keyRoute("ingest", async (request, { db, project }) => {
  const body = await readBody(request);
  return jsonResponse(await ingestBody(db, project.id, body, getConfig().VALUELOOP_SETTLE_SECONDS));
});
