import type { ToolDefinition } from "@/lib/model/catalogue";
import { distinct } from "@/lib/util/collections";
import { canonicalJson, isJsonObject, type Json, stringifyJson } from "@/lib/util/json";

export interface ToolChange {
  tool: string;
  /** Such as "description" or "argument direction". Null when the whole tool came or went. */
  part: string | null;
  before: string | null;
  after: string | null;
}

function partsOf({ description, inputSchema, outputSchema, annotations }: ToolDefinition) {
  const { properties, required } = inputSchema ?? {};
  const parameters = Object.entries(isJsonObject(properties) ? properties : {});
  return new Map<string, Json | undefined>([
    ["description", description],
    ...parameters.map(([name, schema]): [string, Json] => [`argument ${name}`, schema]),
    ["required arguments", required],
    ["output schema", outputSchema],
    ["annotations", annotations],
  ]);
}

function shown(value: Json | undefined = null): string | null {
  return value === null || typeof value === "string" ? value : stringifyJson(value);
}

function diffTool(tool: string, before?: ToolDefinition, after?: ToolDefinition): ToolChange[] {
  if (!before || !after) {
    const whole = (definition?: ToolDefinition) =>
      definition ? (definition.description ?? "") : null;
    return [{ tool, part: null, before: whole(before), after: whole(after) }];
  }
  const [was, is] = [partsOf(before), partsOf(after)];
  return distinct([...was.keys(), ...is.keys()])
    .filter((part) => canonicalJson(was.get(part) ?? null) !== canonicalJson(is.get(part) ?? null))
    .map((part) => ({ tool, part, before: shown(was.get(part)), after: shown(is.get(part)) }));
}

export function diffCatalogues(
  before: readonly ToolDefinition[],
  after: readonly ToolDefinition[],
): ToolChange[] {
  return distinct([...before, ...after].map(({ name }) => name)).flatMap((name) => {
    const isIt = (tool: ToolDefinition) => tool.name === name;
    return diffTool(name, before.find(isIt), after.find(isIt));
  });
}
