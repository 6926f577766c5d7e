import { expect, test } from "vitest";
import { prevailingLabel, standingResult } from "./standing";

const said = (text: string) =>
  text.split(", ").map((words) => {
    const [author, verdict, source = "person"] = words.split(" ");
    return { author, verdict, source, result: null };
  });

test.each([
  ["a fail", "fail"],
  ["a fail, a pass", "pass"],
  ["a fail, b pass", undefined],
  ["a fail, b pass, c fail", "fail"],
  ["a pass, b partial", "partial"],
  ["a fail, b cant_tell", "fail"],
  ["a fail, a cant_tell", undefined],
  ["m fail model, p fail program, s fail simulated", undefined],
  ["a pass, m fail model, n fail model", "pass"],
])("of the labels %j, %s stands", (labels, verdict) => {
  expect(prevailingLabel(said(labels))?.verdict).toBe(verdict);
});

test("a bare verdict takes the grader's result only where they agree", () => {
  const [failed] = said("a fail");
  expect(standingResult(failed, "tool_fault")).toBe("tool_fault");
  expect(standingResult(failed, "resolved")).toBeNull();
});
