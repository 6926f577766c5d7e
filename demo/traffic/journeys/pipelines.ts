import type { Result } from "@/lib/model/results";
import type { Asset } from "../../warehouse/warehouse";
import type { Agent, Journey } from "../agent";
import { doubt } from "../asks/look-ups";
import * as asks from "../asks/pipelines";

/** An empty lineage serves the user only if the asset truly has no neighbours that way. */
async function trace(
  agent: Agent,
  { name, sources }: Asset,
  direction: "upstream" | "downstream",
): Promise<Result> {
  const hasAny =
    direction === "upstream"
      ? sources.length > 0
      : agent.assets.some((other) => other.sources.includes(name));
  const ask = (value: string) =>
    agent.call("get_lineage", { name, direction: value }, `trace it ${direction}`);

  const first = await ask(direction);
  if (!first.failed) return hasAny && !first[direction]?.length ? "missing_data" : "resolved";

  if (agent.dice.chance(0.5)) await ask(direction.toUpperCase());
  if (agent.dice.chance(0.5)) {
    const last = await ask(direction === "upstream" ? "IN" : "OUT");
    return hasAny && !last[direction]?.length ? "missing_data" : "resolved_after_recovery";
  }
  await agent.mayReport({
    category: "misleading_description",
    tool: "get_lineage",
    complaint: "Nothing says which directions are valid.",
    reasoning: `I tried "${direction}", and it was refused with no hint. An enum in the schema would have saved the call.`,
  });
  return "bad_arguments";
}

export const traceLineage: Journey = {
  weights: { analyst: 7, engineer: 20, steward: 5 },
  run(agent) {
    const table = agent.pickTable(({ schema }) => schema !== "raw");
    const direction = agent.dice.chance(0.5) ? "upstream" : "downstream";
    agent.hear(direction === "upstream" ? asks.upstream : asks.downstream, { table: table.name });
    return trace(agent, table, direction);
  },
};

export const traceDashboard: Journey = {
  weights: { analyst: 2, engineer: 1, manager: 3 },
  async run(agent) {
    const dashboard = agent.dice.pick(agent.assets.filter(({ type }) => type === "dashboard"));
    const query = dashboard.name.replaceAll("_", " ");
    agent.hear(asks.dashboardSources, { dashboard: query });
    const { results } = await agent.search({ query, type: "dashboard" }, "get its exact name");
    return results?.length ? trace(agent, dashboard, "upstream") : "tool_fault";
  },
};

export const checkLastLoad: Journey = {
  weights: { analyst: 5, engineer: 12, steward: 1, manager: 2 },
  async run(agent) {
    const { name } = agent.pickTable();
    agent.hear(asks.lastLoad, { table: name });
    const detours = agent.dice.chance(0.25);
    if (detours) {
      // This gives the schedule, which is not when the last load ran.
      await agent.describe(name, "see when it was refreshed");
      if (!agent.persists()) return "misrouted_tool";
    }
    const list = () => agent.call("list_loads", { name }, "find the latest load");
    const { loads } = await list();
    if (loads?.length) return detours ? "resolved_after_recovery" : "resolved";
    if (loads) return "missing_data";
    if (agent.persists()) await list();
    return "tool_fault";
  },
};

export const checkFailedLoads: Journey = {
  weights: { engineer: 5, analyst: 1 },
  async run(agent) {
    const table = agent.pickTable();
    const { name } = table;
    agent.hear(asks.failedLoads, { table: name });
    const { loads } = await agent.call("list_loads", { name, state: "failed" }, "find failures");
    if (!loads) return "tool_fault";
    if (loads.length > 0) return "resolved";
    if (agent.persists()) {
      const all = await agent.call("list_loads", { name }, "make sure that it ran at all");
      if (!all.loads?.length) return "missing_data";
    }
    return table.loads.includes("failed") ? "missing_data" : "resolved";
  },
};

export const listReaders: Journey = {
  weights: { analyst: 1, engineer: 5, steward: 7, manager: 1 },
  async run(agent) {
    const table = agent.pickTable();
    const { name } = table;
    agent.hear(asks.listReaders, { table: name });
    const list = () => agent.call("list_readers", { name }, "see who queries it");
    const { readers = [] } = await list();
    if (readers.length === table.readers.length) return "resolved";
    // The list was cut short, and neither the agent nor the user can tell.
    if (readers.length > 0) return "tool_fault";
    if (agent.dice.chance(0.3)) {
      agent.hear(doubt, { table: name });
      await list();
    }
    return "missing_data";
  },
};

export const findOwnerAndLoad: Journey = {
  weights: { analyst: 2, engineer: 3, steward: 2, manager: 1 },
  async run(agent) {
    const { name } = agent.pickTable();
    agent.hear(asks.ownerAndLoad, { table: name });
    const { owner } = await agent.describe(name, "find the owner");
    if (agent.dice.chance(0.35)) return "multipart_dropped";
    const { loads } = await agent.call("list_loads", { name }, "find the latest load");
    if (owner && loads?.length) return "resolved";
    return owner || loads?.length ? "resolved_partially" : "missing_data";
  },
};
