import { Ajv, type ErrorObject, type Options, type ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import type { Call } from "@/lib/model/call";
import type { Catalogue } from "@/lib/model/catalogue";
import { isRedactionMark } from "@/lib/model/measurability";
import { isJsonObject, type Json, type JsonObject, stringifyJson } from "@/lib/util/json";

/** One way in which arguments break a tool's input schema. */
export interface Breach {
  /** For a sentence: "“limit” must be integer". */
  problem: string;
  value: string | null;
}

/** A catalogue's patterns come from outside and could run for ever, so none is ever run. */
const neverRun = Object.assign(() => ({ test: () => true }), { code: "neverRun" });

const OPTIONS: Options = {
  strict: false,
  logger: false,
  allErrors: true,
  verbose: true,
  validateFormats: false,
  validateSchema: false,
  meta: false,
  code: { regExp: neverRun },
};

/** Where a pattern chooses between branches, taking it as matched could invent a breach. */
function hingesOnPatterns(schema: string): boolean {
  return (
    schema.includes('"patternProperties"') ||
    (schema.includes('"pattern"') && /"(oneOf|not|if|contains)":/.test(schema))
  );
}

function compile(schema: JsonObject): ValidateFunction | null {
  const { $schema, $async: _async, ...rest } = schema;
  const text = stringifyJson(rest);
  if (hingesOnPatterns(text)) return null;
  // MCP's default is 2020-12, but older servers write draft-07 and do not always say so.
  const dialects = /draft-0\d/.test(String($schema)) ? [Ajv] : [Ajv2020, Ajv];
  for (const Dialect of dialects) {
    try {
      return new Dialect(OPTIONS).compile(JSON.parse(text));
    } catch {
      // A schema that does not compile proves nothing.
    }
  }
  return null;
}

const MAX_VALIDATORS = 2000;
const validators = new Map<string, ValidateFunction | null>();

function validatorFor(catalogue: Catalogue, tool: string): ValidateFunction | null {
  const key = `${catalogue.id}/${tool}`;
  if (!validators.has(key)) {
    if (validators.size >= MAX_VALIDATORS) validators.clear();
    const schema = catalogue.tools.find(({ name }) => name === tool)?.inputSchema;
    validators.set(key, schema ? compile(schema) : null);
  }
  return validators.get(key) ?? null;
}

/** Taken out of the arguments on the way in, though a schema may require them. */
const LIFTED = new Set(["user_query", "question", "outcome_id", "rationale", "query_intent"]);

function isReal({ keyword, params, data }: ErrorObject): boolean {
  return !(keyword === "required" && LIFTED.has(params.missingProperty)) && !isRedactionMark(data);
}

function describe({ keyword, params, instancePath, message, data }: ErrorObject): Breach {
  if (keyword === "required")
    return { problem: `“${params.missingProperty}” is missing`, value: null };
  if (keyword === "additionalProperties") {
    return { problem: `the tool takes no “${params.additionalProperty}”`, value: null };
  }
  const path = instancePath.slice(1).replaceAll("/", ".");
  const problem = `${path ? `“${path}”` : "they"} ${keyword === "enum" ? "is not one of the allowed values" : message}`;
  return { problem, value: typeof data === "object" ? null : String(data) };
}

/** Null when the arguments fit, and when there is no telling. */
export function findBreach(call: Call, catalogue: Catalogue): Breach | null {
  const validate = isJsonObject(call.arguments) ? validatorFor(catalogue, call.tool) : null;
  if (!validate) return null;
  try {
    if (validate(withoutBigints(call.arguments))) return null;
  } catch {
    // A schema that refers to itself without end overflows the stack.
    return null;
  }
  const error = validate.errors?.find(isReal);
  return error ? describe(error) : null;
}

function withoutBigints(value: Json): unknown {
  return JSON.parse(stringifyJson(value));
}

/** The list of the call's own server, or else the one that stands for any. */
export function catalogueFor({ server }: Call, catalogues: readonly Catalogue[]): Catalogue | null {
  const own = catalogues.find((catalogue) => catalogue.server === server);
  const only = server === null && catalogues.length === 1 ? catalogues[0] : null;
  return own ?? catalogues.find((catalogue) => catalogue.server === null) ?? only ?? null;
}
