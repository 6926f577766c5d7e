import { jsonResponse, sessionRoute } from "@/app/_access/routes";
import { decodeJson } from "@/lib/formats/decode";
import { readBody } from "@/lib/formats/request-body";
import { storeCatalogues } from "@/lib/ingest/catalogues";

export const POST = sessionRoute("member", async (request, { db, project }) => {
  const json = decodeJson(await readBody(request));
  return jsonResponse(await storeCatalogues(db, project.id, json));
});
