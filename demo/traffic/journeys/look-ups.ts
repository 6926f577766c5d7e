import type { Journey } from "../agent";

export const findTable: Journey = {
  weights: { analyst: 20, engineer: 8, steward: 6 },
  async run(agent) {
    const { name } = agent.pickTable();
    agent.hear(
      `Does the ${name} table exist?`,
      `Find the ${name} table`,
      `Is there a table called ${name}?`,
    );
    const { results = [] } = await agent.call("search_assets", { query: name }, "find the table");
    if (results.length > 0) return "resolved";

    if (agent.dice.chance(0.3)) await agent.call("search_assets", { query: name }, "try again");
    await agent.mayReport({
      category: "missing_data",
      tool: "search_assets",
      complaint: "A table that the user knows to exist is not found.",
      reasoning: `The user was sure of ${name}, and I searched for that exact name with no filter. Nothing came back, so I told them that it does not exist. A note on what the index leaves out would have helped.`,
    });
    return "tool_fault";
  },
};

export const explainTable: Journey = {
  weights: { analyst: 18, engineer: 5, steward: 8 },
  async run(agent) {
    const { name, isUnindexed } = agent.pickTable();
    agent.hear(`What is the description of the ${name} table?`, `Show the description of ${name}`);
    if (!isUnindexed && agent.dice.chance(0.4)) {
      await agent.call("search_assets", { query: name }, "get its exact name");
    }
    const { description } = await agent.call("describe_table", { name }, "read its description");
    if (description) return "resolved";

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
  weights: { analyst: 9, engineer: 6, steward: 10 },
  async run(agent) {
    const { name } = agent.pickTable();
    agent.hear(`Who is the owner of the ${name} table?`, `Who owns ${name}?`);
    if (agent.dice.chance(0.1)) {
      await agent.call("run_sql", { sql: `select owner from ${name} limit 1` }, "find the owner");
    }
    await agent.call("describe_table", { name }, "find the owner");
    return "resolved";
  },
};

export const listColumns: Journey = {
  weights: { analyst: 8, engineer: 10, steward: 3 },
  async run(agent) {
    const { name } = agent.pickTable();
    agent.hear(`List the columns of the ${name} table`, `What columns does ${name} have?`);
    await agent.call("describe_table", { name }, "read its columns");
    return "resolved";
  },
};

/** The answer looks right, and is wrong for a stream: its interval is in seconds. */
export const checkFreshness: Journey = {
  weights: { analyst: 3, engineer: 2 },
  async run(agent) {
    const { name, isStreamed } = agent.pickTable();
    agent.hear(`How many hours old can the data in ${name} be?`);
    await agent.call("describe_table", { name }, "read how often it refreshes");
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

export const traceLineage: Journey = {
  weights: { analyst: 9, engineer: 26, steward: 5 },
  async run(agent) {
    const { name, schema } = agent.pickTable((table) => table.schema !== "raw");
    const direction = schema === "marts" || agent.dice.chance(0.3) ? "upstream" : "downstream";
    agent.hear(
      `Show the ${direction} lineage of ${name}`,
      `List the ${direction} assets of ${name}`,
    );
    const trace = (value: string) =>
      agent.call("get_lineage", { name, direction: value }, `trace it ${direction}`);
    if (!(await trace(direction)).failed) return "resolved";

    await trace(direction.toUpperCase());
    if (agent.dice.chance(0.45)) {
      await trace(direction === "upstream" ? "IN" : "OUT");
      return "resolved_after_recovery";
    }
    await agent.mayReport({
      category: "misleading_description",
      tool: "get_lineage",
      complaint: "Nothing says which directions are valid.",
      reasoning: `I tried "${direction}" in both cases, and each was refused with no hint. An enum in the schema would have saved the call.`,
    });
    return "bad_arguments";
  },
};
