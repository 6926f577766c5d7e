import { jsonResponse } from "@/app/_access/responses";
import { sessionRoute } from "@/app/_access/routes";
import { decoded } from "@/lib/formats/look-up";
import { previewFile } from "@/lib/formats/preview";
import { readBody } from "@/lib/formats/request-body";
import { validate } from "@/lib/formats/validate";
import { loadIntake, readSettingsSchema } from "@/lib/ingest/intake";

/** The body is the start of a file. `settings` tries a mapping in place of the project's. */
export const POST = sessionRoute("member", async (request, { db, project }) => {
  const query = request.nextUrl.searchParams;
  const given = query.get("settings");
  const settings = validate(
    readSettingsSchema,
    given === null ? await loadIntake(db, project.id) : decoded(given),
  );
  const preview = await previewFile(await readBody(request), query.has("whole"), settings);
  return jsonResponse({ ...preview, settings });
});
