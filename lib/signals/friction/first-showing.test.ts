import { expect, it } from "vitest";
import { readCall } from "@/lib/responses/read-call";
import { aCall } from "@/test/calls";
import { firstShowing } from "./first-showing";
import { asRequest } from "./request";

const ENDING = "/a/long/ending/that/two/paths/share.txt";

it.each([0, 100])("finds where each value is first shown, among %i that never are", (absent) => {
  const calls = ["Order ID-123", `id-124 and /one${ENDING}`, `/two${ENDING} id-12`]
    .map((response) => readCall(aCall({ response })))
    .map(asRequest);
  const shown = { "id-12": 0, "id-123": 0, "124": 1, [`/one${ENDING}`]: 1, [`/two${ENDING}`]: 2 };
  const others = Array.from({ length: absent }, (_, index) => `id-9${index}`);
  expect(Object.fromEntries(firstShowing(calls, [...Object.keys(shown), ...others]))).toEqual(
    shown,
  );
});
