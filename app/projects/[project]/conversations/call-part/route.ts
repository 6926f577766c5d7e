import { jsonResponse, sessionRoute } from "@/app/_access/routes";
import {
  parsePartRequest,
  requireCall,
  showPortion,
} from "@/lib/screens/conversation/conversation-call";
import { rawPart } from "@/lib/screens/conversation/story/call-parts";

// A trace may hold markup, which the browser must save and never render.
const AS_DOWNLOAD = {
  "Content-Type": "text/plain; charset=utf-8",
  "Content-Disposition": "attachment",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-store",
};

export const GET = sessionRoute("viewer", async ({ nextUrl }, { db, project }) => {
  const wanted = parsePartRequest(nextUrl.searchParams);
  const call = await requireCall(db, project.id, nextUrl.searchParams);
  if (wanted.view !== "whole") return jsonResponse(showPortion(call, wanted));
  return new Response(rawPart(call, wanted.part), { headers: AS_DOWNLOAD });
});
