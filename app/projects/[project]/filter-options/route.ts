import { jsonResponse, sessionRoute } from "@/app/_access/routes";
import { loadFilterOptions, OPEN_KEYS } from "@/lib/analytics/filter-options";
import { parseFilters } from "@/lib/analytics/filters";
import { UserError } from "@/lib/model/errors";

export const GET = sessionRoute("viewer", async (request, { db, project }) => {
  const params = request.nextUrl.searchParams;
  const key = OPEN_KEYS.find((known) => known === params.get("key"));
  if (!key) throw new UserError("invalid_input", `key must be one of ${OPEN_KEYS.join(", ")}.`);
  const search = params.get("search") ?? "";
  return jsonResponse(await loadFilterOptions(db, project, parseFilters(params), { key, search }));
});
