import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { filterSchema, parseFiltersStrictly } from "@/lib/analytics/filters";
import { refuseUnknownParams } from "@/lib/api/query";
import { readSummary } from "@/lib/api/summary";

export const GET = keyRoute("read", async (request, { db, project }) => {
  const query = request.nextUrl.searchParams;
  refuseUnknownParams(query, [filterSchema]);
  const filters = parseFiltersStrictly(query);
  return jsonResponse(await readSummary(db, project, filters));
});
