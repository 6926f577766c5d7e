import { z } from "zod";
import { jsonResponse, sessionRoute } from "@/app/_access/routes";
import { listOpenRounds } from "@/lib/calibration/weekly";
import { decodeJson } from "@/lib/readers/decode";
import { readBody } from "@/lib/readers/request-body";
import { validate } from "@/lib/readers/validate";
import { dealHand } from "@/lib/screens/review/review-item";
import { UserError } from "@/lib/util/errors";

const handRequest = z.object({ roundId: z.guid(), known: z.array(z.int()) });

export const POST = sessionRoute("member", async (request, { db, project, user }) => {
  const { roundId, known } = validate(handRequest, decodeJson(await readBody(request)));
  const round = (await listOpenRounds(db, project.id)).find(({ id }) => id === roundId);
  if (!round) {
    throw new UserError("conflict", "A new round has started. Reload the page to join it.");
  }
  return jsonResponse(await dealHand(db, round, user.email, known));
});
