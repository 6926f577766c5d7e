import { jsonResponse, sessionRoute } from "@/app/_access/routes";
import { createKey } from "@/lib/access/keys";

export const POST = sessionRoute("admin", async (_request, { db, project }) => {
  const { secret } = await createKey(db, project.id, { name: "Quick start", scopes: ["ingest"] });
  return jsonResponse({ secret }, { status: 201 });
});
