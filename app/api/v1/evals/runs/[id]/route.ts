import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { finishRun } from "@/lib/evals/register";
import { caseResultSchema } from "@/lib/evals/run-schemas";
import { decodeJson } from "@/lib/readers/decode";
import { readBody } from "@/lib/readers/request-body";
import { validate } from "@/lib/readers/validate";

export const PUT = keyRoute<{ id: string }>("evals", async (request, { db, project, params }) => {
  const results = validate(caseResultSchema.array(), decodeJson(await readBody(request)));
  return jsonResponse(await finishRun(db, project.id, params.id, results));
});
