import { addParameters, enabledParameters } from "../agent/parameters";
import { REPORT_PROBLEM } from "../agent/report-problem";
import { type JsonObject, listOf, objectOf, textOf } from "../json";
import type { Options } from "../options";
import { type Ask, Directory, listTools } from "./directory";
import { envelopeOf, isTool, type Tool, toolsIn } from "./protocol";

/** One connection's view of the server's tools: what they are, and what the client is shown. */
export class ToolList {
  private hasAsked = false;
  private asking: Promise<void> | undefined;

  constructor(
    public directory: Directory,
    private readonly options: Options,
    private readonly onCatalogue: (tools: Tool[]) => void,
  ) {}

  /** For a connection that will last, and whose user may be offered other tools than the rest. */
  keepApart(): void {
    this.directory = new Directory();
  }

  noteChange(): void {
    this.directory.isCurrent = false;
    this.hasAsked = false;
  }

  /** Whether the kit is the one to answer a call to this tool. */
  isOurs(name: string): boolean {
    const { nudges = [], reportProblem = nudges.length > 0 } = this.options;
    return reportProblem && name === REPORT_PROBLEM.name && !this.directory.find(name);
  }

  /**
   * Only a tool's schema says which arguments are its own, and a client may call without listing.
   * Then we ask the server, once, and this returns what the call must wait for.
   */
  prepareFor(name: string, params: unknown, ask: Ask): Promise<void> | undefined {
    const isKnown = this.directory.isCurrent && (this.directory.find(name) || this.isOurs(name));
    if (isKnown || this.hasAsked) return this.asking;
    this.hasAsked = true;
    this.asking = listTools(ask, envelopeOf(params))
      .catch(() => null)
      .then((tools) => {
        this.asking = undefined;
        if (tools) this.learnAll(tools);
      });
    return this.asking;
  }

  /** A page of `tools/list`, as the client should see it. */
  present(params: unknown, page: JsonObject): JsonObject {
    if (!Array.isArray(page.tools)) return page;
    const isFirst = textOf(objectOf(params).cursor) === undefined;
    const isLast = textOf(page.nextCursor) === undefined;
    if (isFirst && isLast) this.learnAll(toolsIn(page));
    else this.directory.learn(toolsIn(page));

    const names = enabledParameters(this.options);
    const listed = [...listOf(page.tools), ...(isLast ? this.ourTools() : [])];
    const tools = listed.map((tool) => (isTool(tool) ? addParameters(tool, names) : tool));
    return { ...page, tools };
  }

  private learnAll(tools: Tool[]): void {
    this.directory.learn(tools);
    this.directory.isCurrent = true;
    this.onCatalogue([...tools, ...this.ourTools()]);
  }

  private ourTools(): Tool[] {
    return this.isOurs(REPORT_PROBLEM.name) ? [REPORT_PROBLEM] : [];
  }
}
