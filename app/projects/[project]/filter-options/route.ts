import { jsonResponse, sessionRoute } from "@/app/_access/routes";
import { parseFilters } from "@/lib/filters/filters";
import { loadFilterOptions, OPEN_KEYS } from "@/lib/screens/shell/filter-options";
import { UserError } from "@/lib/util/errors";

export const GET = sessionRoute("viewer", async (request, { db, project }) => {
  const params = request.nextUrl.searchParams;
  const key = OPEN_KEYS.find((known) => known === params.get("key"));
  if (!key) throw new UserError("invalid_input", `key must be one of ${OPEN_KEYS.join(", ")}.`);
  const search = params.get("search") ?? "";
  return jsonResponse(await loadFilterOptions(db, project, parseFilters(params), { key, search }));
});
