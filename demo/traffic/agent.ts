import type { Client } from "@modelcontextprotocol/client";
import type { Result } from "@/lib/model/results";
import type { Asset, Warehouse } from "../warehouse/warehouse";
import { type Slots, typeAsk, type Wordings, type Words } from "./asks/wordings";
import type { Dice } from "./dice";
import type { Job, User } from "./people";

/** What the demo's tools answer with, as far as the scripts read it. */
export interface Reply {
  /** By the call's flag. An error in prose has none of the fields below, and has not `failed`. */
  failed: boolean;
  results?: { name: string }[];
  next_page?: number | null;
  description?: string;
  definition?: string;
  owner?: string;
  rows?: Record<string, unknown>[];
  upstream?: object[];
  downstream?: object[];
  readers?: object[];
  loads?: object[];
  updated?: number;
}

/** One kind of visit. It returns what really became of it, which only the simulated labels use. */
export interface Journey {
  /** How often people in each job make it. */
  weights: Partial<Record<Job, number>>;
  run(agent: Agent): Promise<Result>;
}

export interface Visit {
  client: Client;
  user: User;
  /** What the customer really has, whatever the server says. */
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
  hear(wordings: Wordings, slots: Slots = {}): void {
    if (this.currentAsk) this.wait(this.dice.between(20, 90));
    this.currentAsk = typeAsk(wordings, slots, this.visit.user, this.dice);
  }

  /** The user's own word for a thing. */
  wordFor(words: Words): string {
    return words[this.visit.user.language];
  }

  /** Whether it tries another way, where it might settle for what it has. */
  persists(): boolean {
    return this.dice.chance(0.55);
  }

  wait(seconds: number): void {
    this.visit.wait(seconds);
  }

  get assets(): Asset[] {
    return [...this.visit.warehouse.values()];
  }

  assetNamed(name: string): Asset {
    const asset = this.visit.warehouse.get(name);
    if (!asset) throw new Error(`The warehouse has no asset "${name}".`);
    return asset;
  }

  /** A table that the user has in mind. People ask about marts far more than about raw data. */
  pickTable(fits: (table: Asset) => boolean = () => true): Asset {
    const tables = this.assets.filter(({ type }) => type === "table");
    const interest = ({ schema }: Asset) => ({ marts: 6, core: 5 })[schema] ?? 1;
    return this.dice.pick(tables.filter(fits), interest);
  }

  async hasTool(tool: string): Promise<boolean> {
    const { tools } = await this.visit.client.listTools();
    return tools.some(({ name }) => name === tool);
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

  search(search: Record<string, unknown>, intent: string): Promise<Reply> {
    return this.call("search_assets", search, intent);
  }

  describe(name: string, intent: string): Promise<Reply> {
    return this.call("describe_table", { name }, intent);
  }

  query(sql: string, intent: string): Promise<Reply> {
    return this.call("run_sql", { sql }, intent);
  }

  /** Agents seldom bother. */
  async mayReport(
    report: Record<"category" | "complaint" | "reasoning", string> & { tool?: string },
  ) {
    if (this.dice.chance(0.07)) await this.call("report_problem", report, "report a problem");
  }
}
