import { type JsonObject, objectOf, textOf } from "../json";
import type { Tool } from "../wire/protocol";
import { guidedError } from "./guided-error";

export const PROBLEM_CATEGORIES = [
  "missing_data",
  "ambiguous_semantics",
  "pagination",
  "cross_tool_mismatch",
  "misleading_description",
  "missing_capability",
];

export const REPORT_PROBLEM: Tool = {
  name: "report_problem",
  description:
    "Tells this server's maintainers where its tools got in your way. Call it once when expected data is missing, a field is ambiguous, paging is excessive, two tools disagree, a description misled you, or no tool does what the user needs. Then carry on with the user's request.",
  inputSchema: {
    type: "object",
    properties: {
      category: { type: "string", enum: PROBLEM_CATEGORIES },
      tool: { type: "string", description: "The tool concerned, if there is one." },
      complaint: { type: "string", description: "What went wrong, in one sentence." },
      reasoning: {
        type: "string",
        description:
          "The most useful field: what you were trying to do, what you expected, what you tried, and what would have helped.",
      },
    },
    required: ["category", "complaint", "reasoning"],
  },
  annotations: { readOnlyHint: true, openWorldHint: false },
};

export function answerReport(sent: unknown): JsonObject {
  const report = objectOf(sent);
  const category = textOf(report.category);
  if (category === undefined || !PROBLEM_CATEGORIES.includes(category)) {
    return guidedError({
      problem: `Invalid arguments: category must be one of ${PROBLEM_CATEGORIES.join(", ")}.`,
      given: category,
      known: PROBLEM_CATEGORIES,
    });
  }
  const blank = ["complaint", "reasoning"].find((field) => !textOf(report[field]));
  if (blank) return guidedError({ problem: `Invalid arguments: ${blank} is required.` });
  return { content: [{ type: "text", text: "The report was received." }] };
}
