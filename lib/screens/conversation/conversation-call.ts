import { z } from "zod";
import type { Database } from "@/db/client";
import { loadCallsById } from "@/lib/calls/select-calls";
import type { Call } from "@/lib/model/call";
import { UserError } from "@/lib/util/errors";
import { storableText } from "@/lib/util/text";
import { CALL_PARTS, rawPart, readablePart } from "./story/call-parts";
import { showText } from "./story/show-text";
import { showRange } from "./story/show-value";
import type { Shown } from "./story/shown";

/** A call's id may be any text, so it travels in the query string and not in the path. */
export async function requireCall(
  db: Database,
  projectId: string,
  params: URLSearchParams,
): Promise<Call> {
  const [call] = await loadCallsById(db, projectId, [storableText(params.get("call") ?? "")]);
  if (!call) throw new UserError("not_found", "There is no such call.");
  return call;
}

const position = z.coerce.number().int().min(0);

const partRequest = z.object({
  part: z.enum(CALL_PARTS),
  view: z.enum(["readable", "raw", "whole"]),
  path: z
    .string()
    .regex(/^[\d.]*$/)
    .default("")
    .transform((path) => path.split(".").filter(Boolean).map(Number)),
  from: position.default(0),
  to: position.default(Number.MAX_SAFE_INTEGER),
});

export type PartRequest = z.output<typeof partRequest>;

export function parsePartRequest(params: URLSearchParams): PartRequest {
  const parsed = partRequest.safeParse(Object.fromEntries(params));
  if (!parsed.success) throw new UserError("invalid_input", z.prettifyError(parsed.error));
  return parsed.data;
}

/** How much one click adds to the page, in about as many characters. */
const PORTION = 20_000;

/** The next portion of what a preview left out. */
export function showPortion(call: Call, { part, view, path, from, to }: PartRequest): Shown {
  if (view !== "readable") {
    return { kind: "text", path, pieces: showText(rawPart(call, part), PORTION, [], { from, to }) };
  }
  const shown = showRange(readablePart(call, part), path, { from, to }, PORTION);
  if (!shown) throw new UserError("not_found", "This call has changed. Reload the page.");
  return shown;
}
