import type { Call } from "@/lib/model/call";
import type { ToolDefinition } from "@/lib/model/catalogue";
import type { Ruling } from "@/lib/model/grade";
import { readCall } from "@/lib/responses/read-call";
import { applyRules } from "@/lib/rules/apply-rules";
import { namesShown, namesSought } from "@/lib/rules/names";
import type { Json } from "@/lib/util/json";
import { aCall, secondsAfterNoon } from "./calls";

export type Step = Partial<Call>;

export function step(tool: string, sent: Json, response: Json, more: Step = {}): Step {
  return { tool, arguments: sent, response, status: 200, ...more };
}

/** A call whose MCP result is flagged as an error. */
export function failed(tool: string, sent: Json, text: string, more: Step = {}): Step {
  return step(tool, sent, { content: [{ type: "text", text }], isError: true }, more);
}

interface Surroundings {
  tools?: ToolDefinition[];
  /** A call that the same customer made in another conversation. */
  elsewhere?: Step;
}

/** What the rules make of one ask and the calls that served it. */
export function ruleOn(
  ask: string,
  steps: Step[],
  { tools, elsewhere }: Surroundings = {},
): Ruling {
  const calls = steps.map((fields, index) =>
    readCall(aCall({ id: `c${index + 1}`, timestamp: secondsAfterNoon(index), ask, ...fields })),
  );
  const other = readCall(aCall(elsewhere));
  const witnesses = namesSought(calls)
    .filter((name) => namesShown(other).includes(name))
    .map((name) => ({ name, callId: "witness", tool: other.tool, timestamp: other.timestamp }));
  // Compiled schemas are kept by the catalogue's id.
  const catalogues = tools ? [{ id: JSON.stringify(tools), server: null, tools }] : [];
  return applyRules({ calls, catalogues, witnesses });
}
