import { sessionRoute } from "@/app/_access/routes";
import { csvResponse } from "@/lib/api/csv";
import { CONVERSATION_COLUMNS } from "@/lib/api/csv-columns";
import { parseFilters } from "@/lib/filters/filters";
import { streamConversations } from "@/lib/screens/conversations/conversation-stream";

export const GET = sessionRoute("viewer", async (request, { db, project }) => {
  const rows = streamConversations(db, project, parseFilters(request.nextUrl.searchParams));
  return csvResponse(`${project.slug}-conversations.csv`, CONVERSATION_COLUMNS, rows);
});
