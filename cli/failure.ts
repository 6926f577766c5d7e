import { isUnreachable } from "@/db/unreachable";
import { rootCause } from "@/lib/runtime/log";
import { messageOf, UserError } from "@/lib/util/errors";

/** A refusal in its own words. Only a fault of ours gets a stack. */
export function describeFailure(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const cause = rootCause(error);
  if (!(cause instanceof Error)) return String(cause);

  const code = "code" in cause ? String(cause.code) : null;
  if (isUnreachable(error)) {
    return `The database cannot be reached (${messageOf(cause) || code}). Check DATABASE_URL.`;
  }
  // The system and the database name their own causes, such as a full disk or a wrong password.
  return code ? cause.message : (cause.stack ?? cause.message);
}
