import { MAX_SCANNED_ROWS } from "../../server/tools/run-sql";
import { REGIONS } from "../../warehouse/rows";
import type { Journey } from "../agent";

export const countRows: Journey = {
  weights: { analyst: 6, engineer: 4 },
  async run(agent) {
    const { name } = agent.pickTable();
    const region = agent.dice.pick(REGIONS);
    agent.hear(`How many rows are in ${name}?`, `Count the rows in ${name}`);
    const count = (where = "") =>
      agent.call("run_sql", { sql: `select count(*) from ${name}${where}` }, "count the rows");
    if (!(await count()).failed) return "resolved";
    if ((await count()).failed && agent.dice.chance(0.6)) return "tool_fault";
    const { failed } = await count(` where region = '${region}'`);
    return failed ? "tool_fault" : "resolved_partially";
  },
};

export const sampleRows: Journey = {
  weights: { analyst: 5, engineer: 3 },
  async run(agent) {
    const { name } = agent.pickTable(({ rowCount }) => rowCount <= MAX_SCANNED_ROWS);
    agent.hear(`Give me a feel for the data in ${name}`, `Preview some data from ${name}`);
    await agent.call("describe_table", { name }, "see what it holds");
    const isCareless = agent.dice.chance(0.25);
    if (isCareless) await agent.call("run_sql", { sql: `select * from ${name}` }, "get some rows");
    await agent.call("run_sql", { sql: `select * from ${name} limit 5` }, "get a few rows");
    return isCareless ? "resolved_after_recovery" : "resolved";
  },
};

export const countByHand: Journey = {
  weights: { analyst: 1, steward: 6 },
  async run(agent) {
    agent.hear("How many tables does each schema have?", "Count our tables by owner");
    let page: number | null | undefined = 1;
    while (page) {
      const search = { type: "table", page };
      ({ next_page: page } = await agent.call("search_assets", search, "list them to count them"));
    }
    await agent.mayReport({
      category: "pagination",
      tool: "search_assets",
      complaint: "Counting takes a call for every ten tables.",
      reasoning:
        "The user wanted totals, so I read every page and counted. A total in the first answer would have done.",
    });
    return "resolved";
  },
};

export const narrowDown: Journey = {
  weights: { analyst: 2, steward: 5 },
  async run(agent) {
    agent.hear(
      "Which certified core tables hold personal data?",
      "Which of our tables contain PII?",
    );
    const steps = [{ type: "table" }, { schema: "core" }, { tag: "pii" }];
    let search = {};
    for (const step of steps) {
      search = { ...search, ...step };
      await agent.call("search_assets", search, `narrow by ${Object.keys(step)}`);
    }
    return "resolved";
  },
};

export const compareTables: Journey = {
  weights: { analyst: 1, engineer: 3 },
  async run(agent) {
    agent.hear("Which staging table is the largest, and who should I ask about it?");
    const { results = [] } = await agent.call("search_assets", { schema: "staging" }, "list them");
    for (const { name } of results.slice(0, 6)) {
      await agent.call("describe_table", { name }, "read its size");
    }
    if (agent.dice.chance(0.5)) return "resolved_partially";
    agent.hear("Again: which staging table is the largest, and who should I ask about it?");
    await agent.call("search_assets", { schema: "staging", page: 2 }, "list the rest");
    return "multipart_dropped";
  },
};

export const awaitLoad: Journey = {
  weights: { engineer: 2 },
  async run(agent) {
    const { name } = agent.pickTable(({ schema }) => schema === "staging");
    agent.hear(`Tell me when tonight's load into ${name} has landed`);
    for (let looks = agent.dice.between(4, 6); looks > 0; looks--) {
      await agent.call("describe_table", { name }, "see whether it has grown");
      agent.wait(120);
    }
    return "capability_gap";
  },
};
