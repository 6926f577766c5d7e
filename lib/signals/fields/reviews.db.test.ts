import { expect, it } from "vitest";
import { testDatabase, testProject } from "@/test/database";
import { listFieldReviews, type ShownSignOff, saveFieldReview } from "./reviews";

const { db } = await testDatabase();

const REVIEW = {
  server: null,
  tool: "get_balance",
  field: "owed",
  highStakes: false,
  explanation: "In cents.",
  signedBy: "dana",
};

async function signedReview() {
  const { id } = await testProject(db);
  const save = async (changes: object, shown: ShownSignOff) => {
    await saveFieldReview(db, id, { ...REVIEW, ...changes }, shown);
    return (await listFieldReviews(db, id))[0];
  };
  return { save, first: await save({}, "none") };
}

it.each([
  ["holds", "sam"],
  ["lapsed", null],
  ["none", null],
] as const)(
  "keeps the signer and the date when a form that showed %s is saved as it was",
  async (shown, signedBy) => {
    const { save, first } = await signedReview();
    expect(await save({ signedBy, highStakes: true }, shown)).toEqual({
      ...first,
      highStakes: true,
    });
  },
);

it.each([
  ["holds", { signedBy: null }],
  ["holds", { signedBy: "sam", explanation: "In euros." }],
  ["lapsed", { signedBy: "sam" }],
] as const)("changes a sign-off that %s when asked to: %o", async (shown, changes) => {
  const { save } = await signedReview();
  expect(await save(changes, shown)).toMatchObject(changes);
});

it("refuses a new meaning from a form that never showed the sign-off", async () => {
  const { save } = await signedReview();
  await expect(save({ signedBy: null, explanation: "In euros." }, "none")).rejects.toThrow(
    "dana has just signed it off",
  );
});
