import { sessionRoute } from "@/app/_access/routes";
import { csvResponse } from "@/lib/api/csv";
import { MISSING_CONTENT_COLUMNS } from "@/lib/api/patterns";
import { parseFilters } from "@/lib/filters/filters";
import { loadMissingContent } from "@/lib/screens/customers/missing-content";

export const GET = sessionRoute("viewer", async (request, { db, project }) => {
  const filters = parseFilters(request.nextUrl.searchParams);
  const fileName = `${filters.customer ?? project.slug}-missing-content.csv`;
  const things = await loadMissingContent(db, project, filters);
  return csvResponse(fileName, MISSING_CONTENT_COLUMNS, things);
});
