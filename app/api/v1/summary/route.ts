import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { parseFiltersStrictly } from "@/lib/analytics/filters";
import { readSummary } from "@/lib/api/summary";

export const GET = keyRoute("read", async (request, { db, project }) => {
  const filters = parseFiltersStrictly(request.nextUrl.searchParams);
  return jsonResponse(await readSummary(db, project, filters));
});
