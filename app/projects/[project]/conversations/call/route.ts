import { jsonResponse, sessionRoute } from "@/app/_access/routes";
import { requireCall } from "@/lib/analytics/conversation-call";
import { viewCallBody } from "@/lib/analytics/story/call-body";
import { readCall } from "@/lib/responses/read-call";

export const GET = sessionRoute("viewer", async (request, { db, project }) => {
  const call = await requireCall(db, project.id, request.nextUrl.searchParams);
  return jsonResponse(viewCallBody(readCall(call)));
});
