import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { finishRun } from "@/lib/evals/register";
import { caseResultSchema } from "@/lib/evals/run-schemas";
import { decodeJson } from "@/lib/formats/decode";
import { readBody } from "@/lib/formats/request-body";
import { validate } from "@/lib/formats/validate";

export const PUT = keyRoute<{ id: string }>("evals", async (request, { db, project, params }) => {
  const results = validate(caseResultSchema.array(), decodeJson(await readBody(request)));
  return jsonResponse(await finishRun(db, project.id, params.id, results));
});
