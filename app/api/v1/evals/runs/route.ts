import { jsonResponse, keyRoute } from "@/app/_access/routes";
import { startRun } from "@/lib/evals/register";
import { runPlanSchema } from "@/lib/evals/run-schemas";
import { decodeJson } from "@/lib/formats/decode";
import { readBody } from "@/lib/formats/request-body";
import { validate } from "@/lib/formats/validate";

export const POST = keyRoute("evals", async (request, { db, project }) => {
  const plan = validate(runPlanSchema, decodeJson(await readBody(request)));
  return jsonResponse(await startRun(db, project.id, plan));
});
