import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { addCases, caseQuerySchema, readCases } from "@/lib/api/evals";
import { refuseUnknownParams } from "@/lib/api/query";
import { decodeJson } from "@/lib/readers/decode";
import { readBody } from "@/lib/readers/request-body";

export const GET = keyRoute("read", async (request, { db, project }) => {
  const query = request.nextUrl.searchParams;
  refuseUnknownParams(query, [caseQuerySchema]);
  return jsonResponse(await readCases(db, project.id, query.get("pattern") ?? undefined));
});

export const POST = keyRoute("evals", async (request, { db, project }) =>
  jsonResponse(await addCases(db, project.id, decodeJson(await readBody(request)))),
);
