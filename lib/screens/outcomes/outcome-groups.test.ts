import { expect, test } from "vitest";
import type { IntentTally } from "@/lib/counts/intent-tallies";
import { aTally } from "@/test/tallies";
import { groupByOutcome, type OutcomeSort } from "./outcome-groups";

const intent = (outcome: string, name: string) => ({ id: name, outcome, name });

const ROWS: IntentTally[] = [
  { intent: null, tally: aTally({ undecided: 500 }) },
  { intent: intent("Consume", "Browse"), tally: aTally({ pending: 60 }) },
  { intent: intent("Consume", "Find"), tally: aTally({ pass: 45, call: 5 }) },
  { intent: intent("Enrich", "Tag"), tally: aTally({ pass: 4, call: 16 }) },
  { intent: intent("Consume", "Trace"), tally: aTally({ pass: 5, call: 5 }) },
  { intent: intent("Consume", "Audit"), tally: aTally({ call: 1 }) },
];

const namesBy = (sort: OutcomeSort, descending: boolean) =>
  groupByOutcome(ROWS, { sort, descending })
    .outcomes.flatMap((outcome) => outcome.intents.map(({ name }) => name))
    .join(" ");

test("an outcome adds up its intents, and the total takes in the unclassified", () => {
  const { outcomes, unclassified, total } = groupByOutcome(ROWS);
  expect(outcomes[0]?.tally).toEqual(aTally({ pass: 50, call: 11, undecided: 60 }));
  expect(unclassified?.conversations).toBe(500);
  expect(total.conversations).toBe(641);
});

test("both levels sort by name or volume", () => {
  expect(namesBy("name", false)).toBe("Audit Browse Find Trace Tag");
  expect(namesBy("conversations", false)).toBe("Tag Audit Trace Find Browse");
});

test("one failure in one does not top a sort by rate", () => {
  expect(namesBy("call", true)).toBe("Tag Trace Find Audit Browse");
  expect(namesBy("satisfaction", true)).toBe("Find Trace Audit Browse Tag");
});
