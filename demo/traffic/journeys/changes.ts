import type { Journey } from "../agent";

const TERMS = ["active customer", "net revenue", "churn rate", "fiscal week", "gross margin"];

export const tagTable: Journey = {
  weights: { steward: 70, engineer: 3 },
  async run(agent) {
    const { name } = agent.pickTable();
    const tag = agent.dice.pick(["finance", "deprecated", "gold"]);
    agent.hear(`Tag the ${name} table as ${tag}`, `Add the tag ${tag} to ${name}`);
    if (agent.dice.chance(0.5)) await agent.call("describe_table", { name }, "check its tags");
    await agent.call("annotate_asset", { name, tag }, "add the tag");
    return "resolved";
  },
};

export const createTerm: Journey = {
  weights: { steward: 10, engineer: 4, analyst: 1 },
  async run(agent) {
    const name = agent.dice.pick(TERMS);
    agent.hear(`Create a glossary term for ${name}`, `Create a new glossary term called "${name}"`);
    await agent.call("search_assets", { query: name, type: "term" }, "check that it is new");
    if ((await agent.inputSchemaOf("create_asset")) !== "null") {
      await agent.call(
        "create_asset",
        { name, type: "term", description: "To be agreed." },
        "create it",
      );
      return "resolved";
    }
    await agent.mayReport({
      category: "missing_capability",
      complaint: "No tool creates a glossary term.",
      reasoning:
        "I can search for terms and annotate those that exist, so the user expected that I could add one. I had to send them to the web app.",
    });
    return "capability_gap";
  },
};
