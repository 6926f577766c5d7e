import { writesAskedIn } from "@/lib/language/asks";
import { readToolName } from "@/lib/language/tool-names";
import { stem } from "@/lib/language/words";
import { asksOf } from "@/lib/model/call";
import { requestsIn } from "@/lib/taxonomy/requests";
import { lastOf } from "@/lib/util/collections";
import type { Diagnosis, Failure } from "./failure";

/**
 * A change that no tool can make. Where no tool makes that sort of change at all, every such ask
 * has one cause. Where some do, each kind of thing is a gap of its own.
 */
export function unmetWrite({ result, rule, calls, catalogues }: Failure): Diagnosis | null {
  const [write] = result === "capability_gap" ? asksOf(calls).flatMap(writesAskedIn) : [];
  if (!write) return null;

  const { action, verb } = write;
  const noun = requestsIn(write.text)[0]?.noun ?? null;
  const tools = catalogues.flatMap((catalogue) => catalogue.tools);
  const hasNone =
    tools.length > 0 && tools.every(({ name }) => readToolName(name).action !== action);
  const isWholesale = rule === "no_tool_for_write" || hasNone || noun === null;
  return {
    tool: null,
    wording: noun === null ? verb : `${verb} ${noun}`,
    cause: {
      kind: "failure",
      server: lastOf(calls).server,
      key: ["unmet", action, isWholesale ? null : stem(noun)],
      headline: isWholesale
        ? `Users ask to ${action} things, and no tool can`
        : "Users ask to {wording}, and no tool can",
      whatToFix:
        "Add a tool for it. Until then, say in the server's instructions where users can do it themselves.",
      result,
      part: null,
    },
  };
}
