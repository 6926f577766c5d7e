import { z } from "zod";
import { jsonResponse, sessionRoute } from "@/app/_access/routes";
import { LABEL_FORMATS, labelDownload } from "@/lib/api/label-download";
import { importLabelFile } from "@/lib/calibration/exchange/import-labels";
import { LABEL_SOURCES } from "@/lib/model/label";
import { readBody } from "@/lib/readers/request-body";
import { validate } from "@/lib/readers/validate";

const download = z.object({ format: z.enum(LABEL_FORMATS).default("csv") });
const upload = z.object({ source: z.enum(LABEL_SOURCES).optional() });

export const GET = sessionRoute("viewer", async ({ nextUrl }, { db, project }) => {
  const { format } = validate(download, Object.fromEntries(nextUrl.searchParams));
  return labelDownload(db, project, format);
});

// For admins alone, because a file can speak in any reviewer's name.
export const POST = sessionRoute("admin", async (request, { db, project }) => {
  const defaults = validate(upload, Object.fromEntries(request.nextUrl.searchParams));
  return jsonResponse(await importLabelFile(db, project.id, await readBody(request), defaults));
});
