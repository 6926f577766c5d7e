import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { storeCatalogues } from "@/lib/ingest/catalogues";
import { decodeJson } from "@/lib/readers/decode";
import { readBody } from "@/lib/readers/request-body";

export const PUT = keyRoute("ingest", async (request, { db, project }) => {
  const json = decodeJson(await readBody(request));
  return jsonResponse(await storeCatalogues(db, project.id, json));
});
