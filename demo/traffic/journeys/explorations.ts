import type { Agent, Journey } from "../agent";
import * as asks from "../asks/explorations";
import { TAGS } from "../asks/vocabulary";

/** Reads every page, and gives how many assets it saw. */
async function readPages(agent: Agent, search: object, intent: string): Promise<number> {
  let seen = 0;
  let page: number | null | undefined = 1;
  while (page) {
    const { results = [], next_page } = await agent.search({ ...search, page }, intent);
    seen += results.length;
    page = next_page;
  }
  return seen;
}

export const countByHand: Journey = {
  weights: { steward: 4, manager: 1 },
  async run(agent) {
    agent.hear(asks.countByHand);
    const seen = await readPages(agent, { type: "table" }, "list them to count them");
    if (seen === 0) return "tool_fault";
    await agent.mayReport({
      category: "pagination",
      tool: "search_assets",
      complaint: "Counting takes a call for every ten tables.",
      reasoning:
        "The user wanted totals, so I read every page and counted. A total in the first answer would have done.",
    });
    // The few tables that the search leaves out are missing from the totals.
    return "resolved_partially";
  },
};

export const narrowDown: Journey = {
  weights: { analyst: 1, steward: 5 },
  async run(agent) {
    agent.hear(asks.narrowDown);
    let search = {};
    for (const step of [{ type: "table" }, { schema: "core" }, { tag: "pii" }]) {
      search = { ...search, ...step };
      const { results } = await agent.search(search, `narrow by ${Object.keys(step)}`);
      if (!results?.length) return "tool_fault";
    }
    return "resolved";
  },
};

export const listSchema: Journey = {
  weights: { analyst: 2, engineer: 3, steward: 3 },
  async run(agent) {
    const schema = agent.dice.pick(["raw", "staging", "core"]);
    agent.hear(asks.listSchema, { schema });
    const { results, next_page } = await agent.search({ schema }, "list the tables");
    if (!results?.length) return "tool_fault";
    if (!next_page) return "resolved";
    // It takes the first page for the whole.
    if (agent.dice.chance(0.3)) return "multipart_dropped";
    await agent.search({ schema, page: next_page }, "list the rest");
    return "resolved";
  },
};

/** No table has these tags yet, so "none" is the true answer. */
export const listTagged: Journey = {
  weights: { engineer: 1, steward: 3 },
  async run(agent) {
    const tag = agent.dice.pick(TAGS);
    agent.hear(asks.listTagged, { tag });
    await agent.search({ tag }, "list what has the tag");
    return "resolved";
  },
};

export const compareTables: Journey = {
  weights: { engineer: 1 },
  async run(agent) {
    const schema = agent.dice.pick(["raw", "staging"]);
    agent.hear(asks.compareTables, { schema });
    const { results = [] } = await agent.search({ schema }, "list them");
    if (results.length === 0) return "tool_fault";
    for (const { name } of results.slice(0, 6)) await agent.describe(name, "read its size");
    if (agent.dice.chance(0.5)) return "resolved_partially";
    agent.hear(asks.compareTables, { schema });
    await agent.search({ schema, page: 2 }, "list the rest");
    return "multipart_dropped";
  },
};
