import { expect, it } from "vitest";
import { readCall } from "@/lib/responses/read-call";
import { aCall } from "@/test/calls";
import { listFields } from "./list-fields";

const fieldsOf = (rows: object[]) => listFields([readCall(aCall({ response: { rows } }))]);

it("lists the fields in the tool's own order, with examples and siblings", () => {
  expect(
    fieldsOf([
      { zone: "a", fare: 3 },
      { zone: "b", fare: 3 },
    ]),
  ).toMatchObject([
    { path: "rows[].zone", examples: ["a", "b"], siblings: ["fare"] },
    { path: "rows[].fare", examples: ["3"], types: ["number"] },
  ]);
});

it.each([
  [[2, 3, 4], [900, 1200, 700], "kind"],
  [[2, 3, 4], [3, 5, 4], undefined],
])("of %j beside %j, the unit may depend on %s", (hours, kilometres, sibling) => {
  const rows = [
    ...hours.map((quantity) => ({ quantity, kind: "labour" })),
    ...kilometres.map((quantity) => ({ quantity, kind: "travel" })),
  ];
  expect(fieldsOf(rows)[0].unitHint?.sibling).toBe(sibling);
});
