import type { Journey } from "../agent";
import { COLLEAGUES } from "../asks/vocabulary";
import * as asks from "../asks/wishes";

// No tool does any of these jobs. The agent looks around, gets clean answers, and gives up.

export const exportTable: Journey = {
  weights: { analyst: 2, manager: 12 },
  async run(agent) {
    const { name } = agent.pickTable(({ schema }) => schema === "marts");
    agent.hear(asks.exportTable, { table: name, colleague: agent.dice.pick(COLLEAGUES) });
    await agent.describe(name, "see how large it is");
    if (agent.persists()) await agent.query(`select * from ${name} limit 10`, "show what I can");
    return "capability_gap";
  },
};

export const grantAccess: Journey = {
  weights: { steward: 4, manager: 7 },
  async run(agent) {
    const { name } = agent.pickTable();
    agent.hear(asks.grantAccess, { table: name, colleague: agent.dice.pick(COLLEAGUES) });
    await agent.call("list_readers", { name }, "see who has access");
    if (agent.persists()) await agent.describe(name, "find an owner who could do it");
    return "capability_gap";
  },
};

export const rerunLoad: Journey = {
  weights: { engineer: 2 },
  async run(agent) {
    const { name } = agent.pickTable();
    agent.hear(asks.rerunLoad, { table: name });
    await agent.call("list_loads", { name }, "look for a run to restart");
    return "capability_gap";
  },
};

export const awaitLoad: Journey = {
  weights: { engineer: 1 },
  async run(agent) {
    const { name } = agent.pickTable(({ schema }) => schema === "staging");
    agent.hear(asks.awaitLoad, { table: name });
    for (let looks = agent.dice.between(4, 6); looks > 0; looks--) {
      await agent.describe(name, "see whether it has grown");
      agent.wait(120);
    }
    return "capability_gap";
  },
};
