import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { writeFixBrief } from "@/lib/integrations/fix-brief";
import { getConfig } from "@/lib/runtime/config";

export const GET = keyRoute<{ id: string }>("read", async (_request, { db, project, params }) =>
  jsonResponse(await writeFixBrief(db, project, getConfig(), params.id)),
);
