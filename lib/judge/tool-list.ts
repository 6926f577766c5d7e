import type { ToolDefinition } from "@/lib/model/catalogue";
import type { HowRead } from "@/lib/model/judge";
import { stringifyJson } from "@/lib/util/json";
import { truncate } from "@/lib/util/text";
import { fenced } from "./fence";
import type { Subject } from "./subject";
import { estimateTokens } from "./tokens";

const BRIEF_DESCRIPTION = 160;

function whole({ name, description, inputSchema }: ToolDefinition): string {
  const schema = inputSchema ? `\n  input: ${stringifyJson(inputSchema)}` : "";
  return `- ${name}: ${description ?? ""}${schema}`;
}

function brief({ name, description }: ToolDefinition): string {
  return `- ${name}: ${truncate((description ?? "").replace(/\s+/g, " "), BRIEF_DESCRIPTION)}`;
}

function nameOnly({ name }: ToolDefinition): string {
  return `- ${name}`;
}

/** Ever shorter ways to show the tools that were called, and the others. */
const FORMS = [
  { catalogue: "whole", called: whole, other: whole, heading: "The tools on offer" },
  { catalogue: "brief", called: whole, other: brief, heading: "The tools on offer, some in brief" },
  { catalogue: "brief", called: brief, other: brief, heading: "The tools on offer, in brief" },
  { catalogue: "names", called: brief, other: nameOnly, heading: "The tools on offer, by name" },
] as const;

interface ToolList {
  text: string;
  catalogue: HowRead["catalogue"];
}

/** The catalogue in the fullest form that fits. */
export function toolList({ calls, catalogues }: Subject, tokens: number): ToolList {
  if (catalogues.length === 0) return { text: "No tool catalogue is known.", catalogue: "unknown" };

  const calledNames = new Set(calls.map((call) => call.tool));
  for (const { catalogue, called, other, heading } of FORMS) {
    const lines = catalogues.flatMap(({ server, tools }) => [
      ...(server === null ? [] : [`server: ${server}`]),
      ...tools.map((tool) => (calledNames.has(tool.name) ? called(tool) : other(tool))),
    ]);
    const text = `${heading}\n${fenced(lines.join("\n"))}`;
    if (estimateTokens(text) <= tokens) return { text, catalogue };
  }
  return { text: "The tool catalogue is too long to show.", catalogue: "left_out" };
}
