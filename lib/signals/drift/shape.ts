import { isJsonObject, type Json, type JsonObject } from "@/lib/util/json";
import { remembering } from "@/lib/util/text";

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

const isFieldName = remembering((key) => FIELD_NAME.test(key));

/** The fields of an answer, outermost first, from the first few items of each list. */
export function fieldsIn(data: Json, path = "", depth = 0, found: FieldValue[] = []): FieldValue[] {
  if (depth >= MAX_DEPTH) return found;
  if (Array.isArray(data)) {
    for (const item of data.slice(0, ITEMS_READ)) fieldsIn(item, `${path}[]`, depth + 1, found);
  } else if (isJsonObject(data)) {
    const keys = Object.keys(data);
    if (keys.length > MAX_NAMED_KEYS) return found;
    for (const key of keys.filter(isFieldName)) {
      const field = { path: below(path, key), value: data[key] ?? null, record: data };
      found.push(field);
      fieldsIn(field.value, field.path, depth + 1, found);
    }
  }
  return found;
}

/** Each field of some answers with each type that it had, as "type path". Null without any. */
export function shapeOf(answers: readonly Json[]): string[] | null {
  const fields = new Set<string>();
  for (const data of answers) {
    for (const { path, value } of fieldsIn(data)) {
      if (fields.size < MAX_FIELDS) fields.add(`${typeOf(value)} ${path}`);
    }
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
  // `{result: "…"}` is an envelope, and says nothing of the data that the text holds.
  const [only, ...more] = Object.values(schema.properties);
  if (path === "" && more.length === 0 && isJsonObject(only) && only.type === "string")
    return shape;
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
