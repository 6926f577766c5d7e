import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { startRun } from "@/lib/evals/register";
import { runPlanSchema } from "@/lib/evals/run-schemas";
import { decodeJson } from "@/lib/readers/decode";
import { readBody } from "@/lib/readers/request-body";
import { validate } from "@/lib/readers/validate";

export const POST = keyRoute("evals", async (request, { db, project }) => {
  const plan = validate(runPlanSchema, decodeJson(await readBody(request)));
  return jsonResponse(await startRun(db, project.id, plan));
});
