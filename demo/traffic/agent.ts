import type { Client } from "@modelcontextprotocol/client";
import type { Result } from "@/lib/model/results";
import type { Asset, Warehouse } from "../warehouse/warehouse";
import type { Dice } from "./dice";
import type { Job } from "./people";

/** What the demo's tools answer with, as far as the scripts read it. */
export interface Reply {
  failed: boolean;
  results?: { name: string }[];
  next_page?: number | null;
  description?: string;
}

/** One kind of visit. It returns what really became of it, which only the simulated labels use. */
export interface Journey {
  /** How often people in each job make it. */
  weights: Partial<Record<Job, number>>;
  run(agent: Agent): Promise<Result>;
}

export interface Visit {
  client: Client;
  warehouse: Warehouse;
  dice: Dice;
  /** Null for an agent that ignores the kit's parameters. */
  outcomeId: string | null;
  wait(seconds: number): void;
}

/** A scripted stand-in for a model, on a real MCP client. */
export class Agent {
  readonly dice: Dice;
  private currentAsk = "";

  constructor(private readonly visit: Visit) {
    this.dice = visit.dice;
  }

  /** The user says one of these. */
  hear(...wordings: string[]): void {
    if (this.currentAsk) this.wait(this.dice.between(20, 90));
    this.currentAsk = this.dice.pick(wordings);
  }

  wait(seconds: number): void {
    this.visit.wait(seconds);
  }

  /** A table that the user has in mind. People ask about marts far more than about raw data. */
  pickTable(fits: (table: Asset) => boolean = () => true): Asset {
    const tables = [...this.visit.warehouse.values()].filter(({ type }) => type === "table");
    const interest = ({ schema }: Asset) => ({ marts: 6, core: 5 })[schema] ?? 1;
    return this.dice.pick(tables.filter(fits), interest);
  }

  async inputSchemaOf(tool: string): Promise<string> {
    const { tools } = await this.visit.client.listTools();
    return JSON.stringify(tools.find(({ name }) => name === tool)?.inputSchema ?? null);
  }

  async call(name: string, own: Record<string, unknown>, intent: string): Promise<Reply> {
    const { client, outcomeId } = this.visit;
    this.wait(this.dice.between(2, 9));
    const added = outcomeId && {
      outcome_id: outcomeId,
      user_query: this.currentAsk,
      query_intent: intent,
    };
    const { isError, content } = await client.callTool({ name, arguments: { ...own, ...added } });
    const [block] = content;
    const holdsJson = !isError && block?.type === "text" && block.text.startsWith("{");
    return { failed: Boolean(isError), ...(holdsJson && JSON.parse(block.text)) };
  }

  /** Agents seldom bother. */
  async mayReport(
    report: Record<"category" | "complaint" | "reasoning", string> & { tool?: string },
  ) {
    if (this.dice.chance(0.07)) await this.call("report_problem", report, "report a problem");
  }
}
