import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { decodeJson } from "@/lib/formats/decode";
import { readBody } from "@/lib/formats/request-body";
import { storeCatalogues } from "@/lib/ingest/catalogues";

export const PUT = keyRoute("ingest", async (request, { db, project }) => {
  const json = decodeJson(await readBody(request));
  return jsonResponse(await storeCatalogues(db, project.id, json));
});
