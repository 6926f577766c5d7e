import { sessionRoute } from "@/app/_access/routes";
import { streamConversations } from "@/lib/analytics/conversation-stream";
import { parseFilters } from "@/lib/analytics/filters";
import { CONVERSATION_COLUMNS } from "@/lib/api/conversation-csv";
import { csvResponse } from "@/lib/api/csv";

export const GET = sessionRoute("viewer", async (request, { db, project }) => {
  const rows = streamConversations(db, project, parseFilters(request.nextUrl.searchParams));
  return csvResponse(`${project.slug}-conversations.csv`, CONVERSATION_COLUMNS, rows);
});
