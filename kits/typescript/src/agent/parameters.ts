import { isObject, type JsonObject, objectOf, textOf } from "../json";
import type { Tool } from "../wire/protocol";
import { declares, isClosed, limitsKeys, partsOf } from "./schemas";

// Every tool repeats these in the agent's context, so each word has a price.
export const PARAMETERS = {
  outcome_id:
    "The user's goal in a few words plus 4 random characters, like find-orders-7k2p. Reuse it for every call that serves that goal.",
  user_query: "The user's latest request, in their own words.",
  rationale: "Why you chose this tool, in one sentence.",
  query_intent: "What this one call is for, in a few words.",
} as const;

export type ParameterName = keyof typeof PARAMETERS;
export type AddedValues = Partial<Record<ParameterName, string>>;

export const PARAMETER_NAMES = Object.keys(PARAMETERS) as ParameterName[];

interface Switches {
  parameters?: Partial<Record<ParameterName, boolean>>;
  sendAsk?: boolean;
}

export function enabledParameters({ parameters = {}, sendAsk = true }: Switches): ParameterName[] {
  const wanted = PARAMETER_NAMES.filter((name) => parameters[name] !== false);
  return sendAsk ? wanted : wanted.filter((name) => name === "outcome_id");
}

/** Those of our names that the tool uses for parameters of its own. */
export function ownedParameters(tool: Tool): ParameterName[] {
  return PARAMETER_NAMES.filter((name) => declares(objectOf(tool.inputSchema), name));
}

/** A tool whose schema would refuse them even when listed at its top is left as it is. */
export function addParameters(tool: Tool, names: readonly ParameterName[]): Tool {
  const schema = tool.inputSchema;
  if (!isObject(schema)) return tool;
  if (limitsKeys(schema) || partsOf(schema).slice(1).some(isClosed)) return tool;

  const added = names
    .filter((name) => !declares(schema, name))
    .map((name) => [name, { type: "string", description: PARAMETERS[name] }]);
  if (added.length === 0) return tool;
  const properties = { ...objectOf(schema.properties), ...Object.fromEntries(added) };
  return { ...tool, inputSchema: { ...schema, properties } };
}

/**
 * Parts the tool's own arguments from ours. One that is switched off is still taken out, because
 * a client may hold an older schema.
 */
export function takeParameters(
  sent: unknown,
  enabled: readonly ParameterName[],
  owned: readonly ParameterName[],
): { own: unknown; added: AddedValues } {
  const given = objectOf(sent);
  const ours = PARAMETER_NAMES.filter((name) => name in given && !owned.includes(name));
  if (ours.length === 0) return { own: sent, added: {} };

  const own: JsonObject = { ...given };
  const added: AddedValues = {};
  for (const name of ours) {
    const value = textOf(typeof own[name] === "number" ? String(own[name]) : own[name]);
    if (value !== undefined && enabled.includes(name)) added[name] = value;
    delete own[name];
  }
  return { own, added };
}
