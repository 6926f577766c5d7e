import { jsonResponse, sessionRoute } from "@/app/_access/routes";
import { answerItem, itemKeySchema, undoAnswer } from "@/lib/calibration/answers";
import { answerSchema } from "@/lib/calibration/save-label";
import { decodeJson } from "@/lib/readers/decode";
import { readBody } from "@/lib/readers/request-body";
import { validate } from "@/lib/readers/validate";

const answerRequest = itemKeySchema.extend({ answer: answerSchema });

export const PUT = sessionRoute("member", async (request, { db, project, user }) => {
  const { answer, ...item } = validate(answerRequest, decodeJson(await readBody(request)));
  return jsonResponse(await answerItem(db, project.id, user.email, item, answer));
});

export const DELETE = sessionRoute("member", async (request, { db, project, user }) => {
  const item = validate(itemKeySchema, decodeJson(await readBody(request)));
  await undoAnswer(db, project.id, user.email, item);
  return jsonResponse({});
});
