import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { parseFiltersStrictly } from "@/lib/analytics/filters";
import { parsePatternQuery, readPatterns } from "@/lib/api/patterns";

export const GET = keyRoute("read", async (request, { db, project }) => {
  const query = request.nextUrl.searchParams;
  const filters = parseFiltersStrictly(query);
  return jsonResponse(await readPatterns(db, project, filters, parsePatternQuery(query)));
});
