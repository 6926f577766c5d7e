import { describe, expect, test, vi } from "vitest";
import { remembering } from "./text";

describe("remembering", () => {
  test("works out an answer once, even when that is null", () => {
    const answerFor = vi.fn(() => null);
    const answer = remembering(answerFor);
    expect([answer("get_issue"), answer("get_issue")]).toEqual([null, null]);
    expect(answerFor).toHaveBeenCalledTimes(1);
  });

  test("keeps no long text", () => {
    const answer = remembering((text) => ({ text }));
    const long = "x".repeat(1_000);
    expect(answer(long)).not.toBe(answer(long));
  });

  test("forgets when texts never stop coming", () => {
    const answer = remembering((text) => ({ text }));
    const first = answer("first");
    for (let id = 0; id < 20_000; id++) answer(`key-${id}`);
    expect(answer("first")).not.toBe(first);
  });
});
