import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { parseFiltersStrictly } from "@/lib/analytics/filters";
import { readConversations } from "@/lib/api/conversations";
import { parsePaging } from "@/lib/api/paging";

export const GET = keyRoute("read", async (request, { db, project }) => {
  const query = request.nextUrl.searchParams;
  const filters = parseFiltersStrictly(query);
  return jsonResponse(await readConversations(db, project, filters, parsePaging(query)));
});
