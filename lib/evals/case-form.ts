import { type Expectation, FIELD_TYPES } from "@/lib/model/evals";
import { validate } from "@/lib/readers/validate";
import { UserError } from "@/lib/util/errors";
import { type Json, parseJson } from "@/lib/util/json";
import { expectationSchema, type WrittenCase, writtenCaseSchema } from "./case-input";

/** A case as a person types it: passages one to a line, and arguments as JSON. */
export type FormField = (name: string) => string;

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

/** Reads "row_count: number", or "id: string or number". */
function readTyped(line: string) {
  const [, field, types] = /^([^:]+):(.+)$/.exec(line) ?? [];
  const named =
    types
      ?.trim()
      .toLowerCase()
      .split(/\s+or\s+/) ?? [];
  if (field && named.every((name) => FIELD_TYPES.some((type) => type === name))) {
    return { field, types: named };
  }
  throw new UserError(
    "invalid_input",
    `Give a field and its type, such as “row_count: number”. The types are ${FIELD_TYPES.join(", ")}.`,
  );
}

export function readExpectation(field: FormField): Expectation {
  const typed = linesOf(field("typed")).map(readTyped);
  return validate(expectationSchema, {
    contains: linesOf(field("contains")),
    excludes: linesOf(field("excludes")),
    filled: linesOf(field("filled")),
    rows: field("rows").trim() === "" ? null : Number(field("rows")),
    tool: field("chosenTool").trim() || null,
    ...(typed.length > 0 && { typed }),
    ...(field("maxBytes").trim() !== "" && { maxBytes: Number(field("maxBytes")) }),
  });
}

export function readWrittenCase(field: FormField): WrittenCase {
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
