import { expect, test } from "vitest";
import type { IntentTally } from "@/lib/counts/intent-tallies";
import { stageShare } from "@/lib/counts/rates";
import { aTally } from "@/test/tallies";
import { groupByOutcome } from "./outcome-groups";
import { intentWithMost, matrixRows, pageOfMatrix, parseOutcomeTableState } from "./outcome-rows";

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

test("only an intent can have the most, and a tie goes to the one with fewer conversations", () => {
  expect(intentWithMost(ROWS, "conversations")?.name).toBe("Find");
  expect(intentWithMost(ROWS, "fail")?.name).toBe("Describe");
  expect(intentWithMost(ROWS, "unmet_demand")).toBeNull();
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

test("a stage's share is of the decided, unless most are undecided", () => {
  expect(stageShare(aTally({ pass: 6, call: 2, undecided: 8 }), "call")).toBe(0.25);
  expect(stageShare(aTally({ pass: 6, call: 2, undecided: 12 }), "call")).toBe(0.1);
  expect(stageShare(aTally({ pending: 3 }), "call")).toBeNull();
});
