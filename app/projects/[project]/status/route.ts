import { jsonResponse, sessionRoute } from "@/app/_access/routes";
import { loadProjectStatus } from "@/lib/screens/shell/project-status";

export const GET = sessionRoute("viewer", async (_request, { db, project }) =>
  jsonResponse(await loadProjectStatus(db, project.id)),
);
