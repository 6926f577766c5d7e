import { jsonResponse, sessionRoute } from "@/app/_access/routes";
import { readCall } from "@/lib/responses/read-call";
import { requireCall } from "@/lib/screens/conversation/conversation-call";
import { viewCallBody } from "@/lib/screens/conversation/story/call-body";

export const GET = sessionRoute("viewer", async (request, { db, project }) => {
  const call = await requireCall(db, project.id, request.nextUrl.searchParams);
  return jsonResponse(viewCallBody(readCall(call)));
});
