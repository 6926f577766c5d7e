import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { refuseUnknownParams } from "@/lib/api/query";
import { readSummary } from "@/lib/api/summary";
import { filterSchema, parseFiltersStrictly } from "@/lib/filters/filters";

export const GET = keyRoute("read", async (request, { db, project }) => {
  const query = request.nextUrl.searchParams;
  refuseUnknownParams(query, [filterSchema]);
  const filters = parseFiltersStrictly(query);
  return jsonResponse(await readSummary(db, project, filters));
});
