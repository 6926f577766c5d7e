import { isObject, type JsonObject, objectOf, textOf } from "../json";

export interface Filter {
  field: string;
  operator: string;
}

const FILTER_ARGUMENT = /^(filters?|where|conditions?)$/i;
const SUMMARY_ARGUMENT = /^summary(_?only)?$/i;
const PAGING_ARGUMENT =
  /^(limit|offset|skip|take|page(_?(size|token|number))?|per_?page|\w*cursor|sort\w*|order_?by)$/i;
const GROUP = /^\$?(and|or|not)$/i;
// A list of known words, so that a value in an operator's place never gets out.
const OPERATOR =
  /^(\$?(eq|equals|neq?|gte?|lte?|n?in|not_?in|i?like|contains|(starts|ends)_?with|between|exists|is_?null|regex)|[=!<>]=?|<>)$/i;

/** Which fields the arguments constrain, and how, without a single value. */
export function filtersOf(sent: unknown): Filter[] {
  return Object.entries(objectOf(sent)).flatMap(([name, value]) => {
    if (value === null || PAGING_ARGUMENT.test(name) || SUMMARY_ARGUMENT.test(name)) return [];
    const holdsConditions = FILTER_ARGUMENT.test(name) && typeof value === "object";
    return holdsConditions ? conditionsIn(value) : filtersOn(name, value);
  });
}

export function asksForSummary(sent: unknown): boolean {
  const entries = Object.entries(objectOf(sent));
  return entries.some(([name, value]) => SUMMARY_ARGUMENT.test(name) && value === true);
}

/** Reads both `[{field, operator, value}]` and `{field: {operator: value}}`. */
function conditionsIn(value: unknown): Filter[] {
  if (Array.isArray(value)) return value.flatMap(conditionsIn);
  if (!isObject(value)) return [];
  const spelledOut = spelledOutCondition(value);
  if (spelledOut) return [spelledOut];
  return Object.entries(value).flatMap(([name, inner]) =>
    GROUP.test(name) ? conditionsIn(inner) : filtersOn(name, inner),
  );
}

function spelledOutCondition(condition: JsonObject): Filter | null {
  const field = textOf(condition.field ?? condition.column);
  if (field === undefined) return null;
  const operator = textOf(condition.operator ?? condition.op) ?? "eq";
  return { field, operator: OPERATOR.test(operator) ? plain(operator) : "other" };
}

function filtersOn(field: string, value: unknown): Filter[] {
  const operators = Object.keys(objectOf(value)).filter((key) => OPERATOR.test(key));
  if (operators.length > 0) return operators.map((key) => ({ field, operator: plain(key) }));
  return [{ field, operator: Array.isArray(value) ? "in" : "eq" }];
}

const plain = (operator: string): string => operator.replace("$", "").toLowerCase();
