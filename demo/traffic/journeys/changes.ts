import type { Result } from "@/lib/model/results";
import type { Agent, Journey } from "../agent";
import * as asks from "../asks/changes";
import { DESCRIPTIONS, NEW_TERMS, TAGS, TEAMS } from "../asks/vocabulary";

/** The status is "ok" even when nothing changed, and most agents look no further. */
async function annotate(agent: Agent, name: string, change: object): Promise<Result> {
  const intent = `set its ${Object.keys(change).join(" and ")}`;
  const write = () => agent.call("annotate_asset", { name, ...change }, intent);
  if ((await write()).updated) return "resolved";
  if (agent.dice.chance(0.25)) {
    await write();
    await agent.describe(name, "see whether the change took");
  }
  return "tool_fault";
}

export const tagTable: Journey = {
  weights: { steward: 20, engineer: 2, analyst: 1 },
  async run(agent) {
    const { name } = agent.pickTable();
    const tag = agent.dice.pick(TAGS);
    agent.hear(asks.tagTable, { table: name, tag });
    if (agent.dice.chance(0.4)) await agent.describe(name, "check its tags");
    return annotate(agent, name, { tag });
  },
};

export const setOwner: Journey = {
  weights: { steward: 10, engineer: 1, manager: 1 },
  run(agent) {
    const { name } = agent.pickTable();
    const team = agent.dice.pick(TEAMS);
    agent.hear(asks.setOwner, { table: name, team });
    return annotate(agent, name, { owner: team });
  },
};

export const describeAndTag: Journey = {
  weights: { steward: 7, engineer: 1 },
  async run(agent) {
    const { name } = agent.pickTable(({ schema }) => schema !== "core");
    const [description, tag] = [agent.dice.pick(DESCRIPTIONS), agent.dice.pick(TAGS)];
    agent.hear(asks.describeAndTag, { table: name, text: description, tag });
    if (agent.dice.chance(0.7)) return annotate(agent, name, { description, tag });
    await annotate(agent, name, { description });
    return "multipart_dropped";
  },
};

export const createTerm: Journey = {
  weights: { steward: 8, engineer: 1, analyst: 1, manager: 2 },
  async run(agent) {
    const name = agent.dice.pick(NEW_TERMS);
    agent.hear(asks.createTerm, { term: name });
    await agent.search({ query: name, type: "term" }, "check that it is new");
    if (await agent.hasTool("create_asset")) {
      const term = { name, type: "term", description: "To be agreed." };
      await agent.call("create_asset", term, "create it");
      return "resolved";
    }
    if (agent.dice.chance(0.3)) await agent.search({ type: "term" }, "see how others were added");
    await agent.mayReport({
      category: "missing_capability",
      complaint: "No tool creates a glossary term.",
      reasoning:
        "I can search for terms and annotate those that exist, so the user expected that I could add one. I had to send them to the web app.",
    });
    return "capability_gap";
  },
};

/** Tags can only be added. */
export const removeTag: Journey = {
  weights: { steward: 2 },
  async run(agent) {
    const { name } = agent.pickTable(({ tags }) => tags.includes("certified"));
    agent.hear(asks.removeTag, { table: name });
    await agent.describe(name, "check its tags");
    if (agent.persists()) await agent.call("annotate_asset", { name, tag: "" }, "clear the tag");
    return "capability_gap";
  },
};
