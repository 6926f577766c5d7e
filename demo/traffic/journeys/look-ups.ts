import type { Agent, Journey } from "../agent";
import * as asks from "../asks/look-ups";
import { ABSENT_TOPICS, COLUMNS, TERM_ALIASES, TOPICS } from "../asks/vocabulary";

/** Everyone knows where the core tables are and what they hold, so people mostly ask about marts. */
function pickUnfamiliarTable(agent: Agent) {
  const isAnyTable = agent.dice.chance(0.25);
  return agent.pickTable(({ schema }) => isAnyTable || schema === "marts");
}

export const findTable: Journey = {
  weights: { analyst: 10, engineer: 6, steward: 4, manager: 1 },
  async run(agent) {
    const { name } = pickUnfamiliarTable(agent);
    agent.hear(asks.findTable, { table: name });
    const { results } = await agent.search({ query: name }, "find the table");
    if (results?.some((found) => found.name === name)) return "resolved";

    if (agent.dice.chance(0.25)) {
      await agent.describe(name, "try the name directly");
      return "resolved_after_recovery";
    }
    if (agent.dice.chance(0.3)) {
      agent.hear(asks.doubt, { table: name });
      await agent.search({ query: name }, "try again");
    }
    await agent.mayReport({
      category: "missing_data",
      tool: "search_assets",
      complaint: "A table that the user knows to exist is not found.",
      reasoning: `The user was sure of ${name}, and I searched for that exact name with no filter. Nothing came back, so I told them that it does not exist. A note on what the index leaves out would have helped.`,
    });
    return "tool_fault";
  },
};

/** The search reads names alone, so a synonym or a word in another language finds nothing. */
export const findTopic: Journey = {
  weights: { analyst: 18, engineer: 3, steward: 5, manager: 16 },
  async run(agent) {
    const topic = agent.dice.pick(TOPICS);
    const { table } = topic;
    agent.hear(asks.findTopic, { topic });
    const finds = async (search: Record<string, unknown>, intent: string) =>
      (await agent.search(search, intent)).results?.some(({ name }) => name === table);

    const query = agent.wordFor(topic);
    if (await finds({ query, type: "table" }, "find a table on the subject")) {
      if (agent.dice.chance(0.5)) await agent.describe(table, "check that it fits");
      return "resolved";
    }
    if (agent.dice.chance(0.5)) await finds({ query }, "search without the filter");
    const usedItsName = table.includes(query.toLowerCase().replaceAll(" ", "_"));
    if (!agent.persists()) return usedItsName ? "tool_fault" : "bad_arguments";

    const other = agent.dice.chance(0.5) ? { query: table } : { schema: "core" };
    if (await finds(other, "look under another name")) {
      await agent.describe(table, "check that it fits");
      return "resolved_after_recovery";
    }
    return "tool_fault";
  },
};

/** It looks much like a search that missed, but here "none" is the true answer. */
export const findAbsentTopic: Journey = {
  weights: { analyst: 2, engineer: 1, steward: 1, manager: 2 },
  async run(agent) {
    const topic = agent.dice.pick(ABSENT_TOPICS);
    agent.hear(asks.findTopic, { topic });
    await agent.search({ query: topic.en }, "find a table on the subject");
    if (agent.persists()) await agent.search({ schema: "core" }, "make sure from the list");
    return "resolved";
  },
};

export const explainTable: Journey = {
  weights: { analyst: 12, engineer: 6, steward: 10, manager: 4 },
  async run(agent) {
    const { name } = pickUnfamiliarTable(agent);
    agent.hear(asks.explainTable, { table: name });
    const found = agent.dice.chance(0.3) && (await agent.search({ query: name }, "find the table"));
    const wasMissed = found && found.results?.length === 0;
    const { description } = await agent.describe(name, "read its description");
    if (description) return wasMissed ? "resolved_after_recovery" : "resolved";

    if (agent.dice.chance(0.3)) {
      await agent.query(`select * from ${name} limit 3`, "guess from its rows");
    }
    await agent.mayReport({
      category: "missing_data",
      tool: "describe_table",
      complaint: "The table has no description.",
      reasoning: `The user wanted to know what ${name} holds. Its description is blank, so I guessed from the column names, and may have misled them.`,
    });
    return "missing_data";
  },
};

export const findOwner: Journey = {
  weights: { analyst: 5, engineer: 5, steward: 9, manager: 5 },
  async run(agent) {
    const { name } = agent.pickTable();
    agent.hear(asks.findOwner, { table: name });
    const triesSql = agent.dice.chance(0.1);
    if (triesSql) await agent.query(`select owner from ${name} limit 1`, "find the owner");
    const { owner } = await agent.describe(name, "find the owner");
    if (!owner) return "missing_data";
    return triesSql ? "resolved_after_recovery" : "resolved";
  },
};

export const listColumns: Journey = {
  weights: { analyst: 5, engineer: 8, steward: 2 },
  async run(agent) {
    const { name } = agent.pickTable();
    agent.hear(asks.listColumns, { table: name, column: agent.dice.pick(COLUMNS) });
    await agent.describe(name, "read its columns");
    return "resolved";
  },
};

/** The answer looks right, and is wrong for a stream: its interval is in seconds. */
export const checkFreshness: Journey = {
  weights: { analyst: 2, engineer: 2, manager: 1 },
  async run(agent) {
    const { name, isStreamed } = agent.pickTable();
    agent.hear(asks.checkFreshness, { table: name });
    await agent.describe(name, "read how often it refreshes");
    if (!isStreamed) return "resolved";
    await agent.mayReport({
      category: "ambiguous_semantics",
      tool: "describe_table",
      complaint: "refresh_interval has no unit.",
      reasoning:
        "One table says 3 and another 600. I took both for hours, but a stream that is 25 days late seems unlikely. The unit should be in the field's name.",
    });
    return "missing_data";
  },
};

export const defineTerm: Journey = {
  weights: { analyst: 5, steward: 7, manager: 12 },
  async run(agent) {
    const { name } = agent.dice.pick(agent.assets.filter(({ type }) => type === "term"));
    const term = (agent.dice.chance(0.5) && TERM_ALIASES[name]) || name;
    agent.hear(asks.defineTerm, { term });
    if (agent.dice.chance(0.1)) {
      await agent.search({ query: term.split(" ").at(-1), type: "table" }, "find where it is used");
      return "misrouted_tool";
    }

    let { definition } = await agent.call("get_term", { term }, "read the definition");
    if (definition === undefined) {
      if (!agent.persists()) return "bad_arguments";
      await agent.search({ type: "term" }, "see which terms there are");
      ({ definition } = await agent.call("get_term", { term: name }, "read the likeliest"));
    }
    if (!definition || definition === "TBD") return "missing_data";
    return term === name ? "resolved" : "resolved_after_recovery";
  },
};

/** No tool searches columns. */
export const findColumn: Journey = {
  weights: { analyst: 2, engineer: 2, steward: 3 },
  async run(agent) {
    const column = agent.dice.pick(COLUMNS);
    agent.hear(asks.findColumn, { column });
    await agent.search({ query: column }, "find tables with the column");
    if (agent.persists()) await agent.search({ tag: column }, "try it as a tag");
    return "capability_gap";
  },
};
