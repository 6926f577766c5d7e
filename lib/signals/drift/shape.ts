import { getOrMake } from "@/lib/util/collections";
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

/** A path, made once however many records have it. */
interface Place {
  path: string;
  types: string[];
  /** By key. Null for one that is no field's name. */
  fields?: Map<string, Place | null>;
  items?: Place;
}

const placeAt = (path: string): Place => ({ path, types: [], fields: undefined, items: undefined });

/** Visits the fields of an answer, outermost first, in the first few items of each list. */
function walk(
  data: Json,
  visit: (place: Place, value: Json, record: JsonObject) => void,
  place: Place,
  depth = 0,
): void {
  if (depth >= MAX_DEPTH) return;
  if (Array.isArray(data)) {
    place.items ??= placeAt(`${place.path}[]`);
    for (const item of data.slice(0, ITEMS_READ)) walk(item, visit, place.items, depth + 1);
  } else if (isJsonObject(data)) {
    const keys = Object.keys(data);
    if (keys.length > MAX_NAMED_KEYS) return;
    place.fields ??= new Map();
    const placeOf = (key: string) => (isFieldName(key) ? placeAt(below(place.path, key)) : null);
    for (const key of keys) {
      const field = getOrMake(place.fields, key, placeOf);
      if (!field) continue;
      const value = data[key] ?? null;
      visit(field, value, data);
      if (typeof value === "object") walk(value, visit, field, depth + 1);
    }
  }
}

export function fieldsIn(data: Json): FieldValue[] {
  const found: FieldValue[] = [];
  walk(data, ({ path }, value, record) => found.push({ path, value, record }), placeAt(""));
  return found;
}

/** Each field of some answers with each type that it had, as "type path". Null without any. */
export function shapeOf(answers: readonly Json[]): string[] | null {
  const fields: string[] = [];
  const note = ({ path, types }: Place, value: Json) => {
    const type = typeOf(value);
    if (fields.length >= MAX_FIELDS || types.includes(type)) return;
    types.push(type);
    fields.push(`${type} ${path}`);
  };
  const root = placeAt("");
  for (const data of answers) walk(data, note, root);
  return fields.length > 0 ? fields.sort() : null;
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
