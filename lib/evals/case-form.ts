import type { Expectation } from "@/lib/model/evals";
import { validate } from "@/lib/readers/validate";
import { UserError } from "@/lib/util/errors";
import { type Json, parseJson } from "@/lib/util/json";
import { expectationSchema, type WrittenCase, writtenCaseSchema } from "./case-input";

/** A case as a person types it: passages one to a line, and arguments as JSON. */
export type TypedField = (name: string) => string;

function linesOf(text: string): string[] {
  return text.split(/\r?\n/).filter((line) => line.trim() !== "");
}

function readArguments(text: string): Json {
  try {
    return parseJson(text.trim() || "{}");
  } catch {
    throw new UserError(
      "invalid_input",
      'The arguments must be JSON, such as {"query": "orders"}.',
    );
  }
}

export function readExpectation(field: TypedField): Expectation {
  return validate(expectationSchema, {
    contains: linesOf(field("contains")),
    excludes: linesOf(field("excludes")),
    filled: linesOf(field("filled")),
    rows: field("rows").trim() === "" ? null : Number(field("rows")),
    tool: field("chosenTool").trim() || null,
  });
}

export function readWrittenCase(field: TypedField): WrittenCase {
  const tool = field("tool").trim();
  const sent = field("arguments").trim();
  if (sent && !tool)
    throw new UserError("invalid_input", "Name the tool that takes the arguments.");
  return validate(writtenCaseSchema, {
    kind: field("kind"),
    ask: field("ask"),
    server: field("server").trim() || null,
    calls: tool ? [{ tool, arguments: readArguments(sent) }] : [],
    expectation: readExpectation(field),
  });
}
