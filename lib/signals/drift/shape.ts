import { isJsonObject, type Json, type JsonObject } from "@/lib/model/json";

const MAX_DEPTH = 5;
const MAX_FIELDS = 300;
const ITEMS_READ = 10;
/** Any other key is data, such as an address or an id, and must not be kept as a field's name. */
const FIELD_NAME = /^[\p{L}_$@](?!.*\d{3})[\p{L}\p{N}_$-]{0,59}$/u;
const MAX_NAMED_KEYS = 80;

export interface FieldValue {
  /** Such as results[].owner. */
  path: string;
  value: Json;
  /** The object that holds it. */
  record: JsonObject;
}

export function typeOf(value: Json): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return typeof value === "bigint" ? "number" : typeof value;
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf(".")));
}

const below = (path: string, key: string) => (path ? `${path}.${key}` : key);

/** The fields of an answer, outermost first, from the first few items of each list. */
export function* fieldsIn(data: Json, path = "", depth = 0): Generator<FieldValue> {
  if (depth >= MAX_DEPTH) return;
  if (Array.isArray(data)) {
    for (const item of data.slice(0, ITEMS_READ)) yield* fieldsIn(item, `${path}[]`, depth + 1);
  } else if (isJsonObject(data)) {
    const entries = Object.entries(data);
    if (entries.length > MAX_NAMED_KEYS) return;
    for (const [key, value] of entries.filter(([name]) => FIELD_NAME.test(name))) {
      yield { path: below(path, key), value, record: data };
      yield* fieldsIn(value, below(path, key), depth + 1);
    }
  }
}

/** Each field of some answers with each type that it had, as "type path". Null without any. */
export function shapeOf(answers: readonly Json[]): string[] | null {
  const fields = new Set<string>();
  for (const { path, value } of answers.flatMap((data) => [...fieldsIn(data)])) {
    if (fields.size < MAX_FIELDS) fields.add(`${typeOf(value)} ${path}`);
  }
  return fields.size > 0 ? [...fields].sort() : null;
}

/** By path, the types. */
export type Shape = ReadonlyMap<string, string[]>;

export function readShape(fields: readonly string[]): Shape {
  const shape = new Map<string, string[]>();
  for (const field of fields) {
    const [type = "", path = ""] = field.split(" ");
    shape.set(path, [...(shape.get(path) ?? []), type]);
  }
  return shape;
}

/** What an output schema lists in plain `properties` and `items`. No types means any. */
export function declaredShape(
  schema: Json | undefined,
  path = "",
  shape = new Map<string, string[]>(),
): Shape {
  if (!isJsonObject(schema)) return shape;
  declaredShape(schema.items, `${path}[]`, shape);
  // With these, the list of properties is not the whole story.
  const isOpen = ["allOf", "anyOf", "oneOf", "$ref", "patternProperties"].some(
    (key) => key in schema,
  );
  if (isOpen || !isJsonObject(schema.properties)) return shape;
  for (const [key, inner] of Object.entries(schema.properties)) {
    const types = isJsonObject(inner) ? [inner.type ?? []].flat().map(String) : [];
    shape.set(
      below(path, key),
      types.map((type) => (type === "integer" ? "number" : type)),
    );
    declaredShape(inner, below(path, key), shape);
  }
  return shape;
}
