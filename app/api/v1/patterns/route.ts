import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { parsePatternQuery, patternQuerySchema, readPatterns } from "@/lib/api/patterns";
import { refuseUnknownParams } from "@/lib/api/query";
import { filterSchema, parseFiltersStrictly } from "@/lib/filters/filters";

export const GET = keyRoute("read", async (request, { db, project }) => {
  const query = request.nextUrl.searchParams;
  refuseUnknownParams(query, [filterSchema, patternQuerySchema]);
  const filters = parseFiltersStrictly(query);
  return jsonResponse(await readPatterns(db, project, filters, parsePatternQuery(query)));
});
