import { expect, test } from "vitest";
import type { IntentTally } from "@/lib/counts/intent-tallies";
import { shareIn } from "@/lib/counts/rates";
import { aTally } from "@/test/tallies";
import { groupByOutcome } from "./outcome-groups";
import { intentsWithMost, matrixRows, pageOfMatrix, parseOutcomeTableState } from "./outcome-rows";

function intent(outcome: string, name: string, parts: Parameters<typeof aTally>[0]): IntentTally {
  return { intent: { id: `id of ${name}`, outcome, name }, tally: aTally(parts) };
}

const ROWS = matrixRows(
  groupByOutcome([
    { intent: null, tally: aTally({ pass: 90, call: 50 }) },
    intent("Enrich", "Describe", { pass: 1, value: 4 }),
    intent("Consume", "Find", { pass: 30, call: 4 }),
    intent("Consume", "Trace", { pass: 9, response: 3 }),
  ]),
);

test("each outcome is followed by its intents, and the unclassified come last", () => {
  expect(ROWS.map(({ only, tally }) => [only, tally.conversations])).toEqual([
    [{ outcome: "Consume" }, 46],
    [{ intent: "id of Find" }, 34],
    [{ intent: "id of Trace" }, 12],
    [{ outcome: "Enrich" }, 5],
    [{ intent: "id of Describe" }, 5],
    [{ intent: null }, 140],
  ]);
});

test("only an intent can have the most, and all that are tied are named", () => {
  const namesBy = (key) => intentsWithMost(ROWS, (tally) => tally[key]).map(({ name }) => name);
  expect(namesBy("conversations")).toEqual(["Find"]);
  expect(namesBy("fail")).toEqual(["Describe", "Find"]);
  expect(namesBy("unmet_demand")).toEqual([]);
});

test("a page past the end gives the last, headed by the outcome that it continues", () => {
  const many = Array.from({ length: 101 }, (_, n) => intent("Consume", `#${n}`, { pass: 200 - n }));
  const page = pageOfMatrix(
    matrixRows(groupByOutcome(many)),
    parseOutcomeTableState({ page: "9" }),
  );
  expect(page.state.page).toBe(2);
  expect(page.rows.map(({ name }) => name)).toEqual(["Consume", "#99", "#100"]);
});

test("a stage's share is of all the measurable", () => {
  expect(shareIn(aTally({ pass: 6, call: 2, undecided: 8 }), "call")).toBe(0.125);
  expect(shareIn(aTally({ pass: 6, call: 2, undecided: 12 }), "call")).toBe(0.1);
  expect(shareIn(aTally({ pending: 3 }), "call")).toBeNull();
});
