import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { readConversations } from "@/lib/api/conversations";
import { pagingSchema, parsePaging } from "@/lib/api/paging";
import { refuseUnknownParams } from "@/lib/api/query";
import { filterSchema, parseFiltersStrictly } from "@/lib/filters/filters";

export const GET = keyRoute("read", async (request, { db, project }) => {
  const query = request.nextUrl.searchParams;
  refuseUnknownParams(query, [filterSchema, pagingSchema]);
  const filters = parseFiltersStrictly(query);
  return jsonResponse(await readConversations(db, project, filters, parsePaging(query)));
});
