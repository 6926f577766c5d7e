import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { confirmPattern } from "@/lib/evals/confirm-failure";

export const POST = keyRoute<{ id: string }>("evals", async (_request, { db, project, params }) =>
  jsonResponse({ ids: await confirmPattern(db, project, params.id, "an API key") }),
);
