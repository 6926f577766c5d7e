import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  CRM,
  DATA_CATALOGUE,
  type Errand,
  ISSUE_TRACKER,
  jobsOf,
  pathsOf,
} from "@/test/taxonomy-traffic";
import { growOver } from "./grow-over";
import { EMPTY_TAXONOMY } from "./taxonomy";

const grown = (errands: Errand[]) => growOver(EMPTY_TAXONOMY, jobsOf(errands));

describe("a taxonomy that grows from nothing", () => {
  test.each([
    [DATA_CATALOGUE, "Does the orders table exist?", "Discover › Find tables"],
    [DATA_CATALOGUE, "Who owns the payments table?", "Consume › Find an owner"],
    [DATA_CATALOGUE, "What feeds fct_revenue?", "Consume › Trace lineage"],
    [DATA_CATALOGUE, "Document the refunds table", "Enrich › Update a description"],
    [DATA_CATALOGUE, "Delete the stale Q3 dashboard", "Maintain › Delete a dashboard"],
    [ISSUE_TRACKER, "File a bug about the login page", "Create › Create an issue"],
    [ISSUE_TRACKER, "Move ENG-42 to done", "Maintain › Update an issue"],
    [CRM, "Log a call with Globex", "Create › Log a call"],
    [CRM, "Zeige mir die offenen Deals", "Discover › Find deals"],
    [CRM, null, "Consume › Look up a contact"],
  ])("names the job (%#)", (errands, ask, path) => {
    const paths = pathsOf(grown(errands), errands);
    expect(paths[errands.findIndex(([each]) => each === ask)]).toBe(path);
    expect(paths).not.toContain(null);
  });

  test("files a request that no tool served with those that one did", () => {
    const errands: Errand[] = [
      ["Cancel my order", "get_order", "cancel_order"],
      ["Please cancel the order from Monday", "get_order"],
    ];
    expect(pathsOf(grown(errands), errands)).toEqual(Array(2).fill("Transact › Cancel an order"));
  });

  test("is the same in any order", () => {
    const errands = [...DATA_CATALOGUE, ...ISSUE_TRACKER, ...CRM];
    const shapeOf = (order: Errand[]) => grown(order).intents.map((each) => ({ ...each, id: "" }));
    const expected = shapeOf(errands);
    const orders = fc.shuffledSubarray(errands, { minLength: errands.length });
    fc.assert(
      fc.property(orders, (order) => void expect(shapeOf(order)).toEqual(expected)),
      { seed: 1, numRuns: 15 },
    );
  });

  test("stops at a size that can be read, however many tools there are", () => {
    const letters = [..."bcdfhjklmn"];
    const tools = letters.flatMap((a) => letters.map((b) => `get_${a}o${b}o`));
    const errands = tools.map((tool): Errand => [null, tool]);
    expect(grown(errands).intents).toHaveLength(25);
    expect(grown([...errands, ...errands, ...errands]).intents).toHaveLength(50);
  });

  test("comes to an end on any text, with no name twice", () => {
    const words = ["find", "delete", "the", "orders", "constructor", "run", "sql", "表", "__", ""];
    const text = (gap: string) =>
      fc.array(fc.constantFrom(...words), { maxLength: 4 }).map((each) => each.join(gap));
    fc.assert(
      fc.property(fc.array(fc.tuple(text(" "), text("_"), text("_"))), (errands) => {
        const names = grown(errands).intents.map(({ name }) => name);
        expect(new Set(names).size).toBe(names.length);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});
