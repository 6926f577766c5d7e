import { foundNothing } from "@/lib/model/reading";
import { argumentsCause } from "./error-cause";
import type { Diagnosis, Failure } from "./failure";

/** A failure that came down to an empty answer. The result says whose fault that was. */
export function emptyAnswer({ result, cited, catalogues }: Failure): Diagnosis | null {
  const call = cited.findLast(foundNothing);
  if (!call) return null;

  const { server, tool } = call;
  const empty = { kind: "failure" as const, server, key: ["empty", result, tool], result };
  switch (result) {
    case "bad_arguments":
      return {
        tool,
        wording: "Accepted, but matched nothing",
        cause: argumentsCause(call, catalogues),
      };
    case "tool_fault": {
      const headline = "{tools} finds nothing for things that exist";
      const whatToFix =
        "Compare what it searches with what the other tools serve: a stale index, tokenising, case or permissions.";
      return { tool, wording: null, cause: { ...empty, headline, whatToFix, part: "fallback" } };
    }
    case "missing_data": {
      const headline = "{tools} has no record of things that users ask for";
      const whatToFix = "Ask each customer's admins to add or connect the missing things.";
      return { tool, wording: null, cause: { ...empty, headline, whatToFix, part: null } };
    }
    default:
      return null;
  }
}
