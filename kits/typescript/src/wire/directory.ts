import { ownedParameters, type ParameterName } from "../agent/parameters";
import { type JsonObject, objectOf, textOf } from "../json";
import { type Tool, toolsIn } from "./protocol";

/** Sends the server a request of the kit's own. Resolves to its result, or undefined. */
export type Ask = (method: string, params: JsonObject) => Promise<unknown>;

const MAX_PAGES = 100;

/** The server's own definitions of its tools, as far as they have been seen. */
export class Directory {
  /** Whether a whole list has been seen since the tools last changed. */
  isCurrent = false;
  private readonly entries = new Map<string, { tool: Tool; owned: ParameterName[] }>();

  learn(tools: readonly Tool[]): void {
    for (const tool of tools) this.entries.set(tool.name, { tool, owned: ownedParameters(tool) });
  }

  find(name: string): Tool | undefined {
    return this.entries.get(name)?.tool;
  }

  ownedBy(name: string): ParameterName[] {
    return this.entries.get(name)?.owned ?? [];
  }
}

/** Every page of `tools/list`, or null if the server would not give them all. */
export async function listTools(ask: Ask, envelope: JsonObject): Promise<Tool[] | null> {
  const tools: Tool[] = [];
  let cursor: string | undefined;
  for (let page = 0; page < MAX_PAGES; page++) {
    const result = objectOf(await ask("tools/list", cursor ? { ...envelope, cursor } : envelope));
    if (!Array.isArray(result.tools)) return null;
    tools.push(...toolsIn(result));
    cursor = textOf(result.nextCursor);
    if (cursor === undefined) return tools;
  }
  return null;
}
