import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { readConversation } from "@/lib/api/conversations";

export const GET = keyRoute<{ id: string }>("read", async (_request, { db, project, params }) =>
  jsonResponse(await readConversation(db, project.id, params.id)),
);
