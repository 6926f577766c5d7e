import { jsonResponse, sessionRoute } from "@/app/_access/routes";
import { importAnyFile } from "@/lib/transfer/import-traces";

/** The body is the file itself. It is stored as it arrives, so its size has no limit. */
export const POST = sessionRoute("member", async (request, { db, project }) => {
  const name = request.nextUrl.searchParams.get("name") || "upload";
  return jsonResponse(await importAnyFile(db, project.id, { name, bytes: request.body ?? [] }));
});
