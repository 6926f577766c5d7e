import type { Ruling } from "@/lib/model/grade";
import { foundNothing } from "@/lib/model/reading";
import { decide, inOutput, type RuleInput } from "./ruling";

/** The agent ended on a tool that the server does not have, and nothing else gave it anything. */
export function unknownTool({ calls }: RuleInput): Ruling | null {
  const last = calls.at(-1);
  if (last?.reading.cause !== "unknown_tool") return null;
  if (calls.some((call) => call.reading.gave !== "error" || foundNothing(call))) return null;
  return decide(
    "misrouted_tool",
    "unknown_tool",
    `The agent called ${last.tool}, a tool that the server does not know, and found no other way.`,
    [inOutput(last, "The server knows no such tool.")],
  );
}
