import type { ToolDefinition } from "@/lib/model/catalogue";
import { isJsonObject } from "@/lib/util/json";

/** What Claude Code passes to its model. */
export const DESCRIPTION_LIMIT = 2_048;

export interface DescriptionCheck {
  isMissing: boolean;
  shown: string;
  /** What is past the limit. */
  cut: string;
  /** Arguments that neither a description nor a list of values explains. */
  bareArguments: string[];
}

export function checkDescription({ description, inputSchema }: ToolDefinition): DescriptionCheck {
  const text = description ?? "";
  const properties = isJsonObject(inputSchema?.properties) ? inputSchema.properties : {};
  return {
    isMissing: text.trim() === "",
    shown: text.slice(0, DESCRIPTION_LIMIT),
    cut: text.slice(DESCRIPTION_LIMIT),
    bareArguments: Object.entries(properties)
      .filter(([, schema]) => !isJsonObject(schema) || !(schema.description || schema.enum))
      .map(([name]) => name),
  };
}
