import type { z } from "zod";
import { UserError } from "@/lib/util/errors";
import { truncate } from "@/lib/util/text";

const LONGEST_NAME = 60;

/** A misspelt filter that was ignored would quietly answer another question. */
export function refuseUnknownParams(params: URLSearchParams, schemas: z.ZodObject[]): void {
  const known = schemas.flatMap((schema) => Object.keys(schema.shape));
  const unknown = [...params.keys()].find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const name = truncate(unknown, LONGEST_NAME);
  throw new UserError(
    "invalid_input",
    `${name} is not a parameter. These are: ${known.join(", ")}.`,
  );
}
