import type { z } from "zod";
import { UserError } from "@/lib/util/errors";

const MAX_PROBLEMS = 3;

/** The schema's messages are written to follow the name of their field. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, MAX_PROBLEMS)
    .map(({ path, message }) => (path.length ? `"${path.join(".")}" ${message}` : message));
  throw new UserError("invalid_input", problems.join("; "));
}
