import type { FieldMapping } from "@/lib/model/intake";
import { isJsonObject, type Json, type JsonObject, parseJson } from "@/lib/model/json";
import { MAX_NESTING } from "./limits";

/** The object or list that a text spells out. Anything else comes back as it is. */
export function unpacked(value: Json): Json {
  return typeof value === "string" && /^\s*[[{]/.test(value) ? decoded(value) : value;
}

/** For a field that is known to be JSON-encoded, so that `"a"` and `12` are undone too. */
export function decoded(value: Json): Json {
  if (typeof value !== "string") return value;
  try {
    const parsed = parseJson(value);
    return isTooDeep(parsed) ? value : parsed;
  } catch {
    return value;
  }
}

function isTooDeep(value: Json, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth >= MAX_NESTING || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

export const objectIn = (value: Json | undefined): JsonObject => {
  const inner = unpacked(value ?? null);
  return isJsonObject(inner) ? inner : {};
};

/**
 * The value at a dotted path, or null. A name may hold dots itself, as span attributes do, and the
 * path goes on into JSON that is written as text.
 */
export function lookUp(source: Json, path: string): Json {
  const object = objectIn(source);
  if (Object.hasOwn(object, path)) return object[path] === "" ? null : (object[path] ?? null);

  for (let dot = path.indexOf("."); dot > 0; dot = path.indexOf(".", dot + 1)) {
    const name = path.slice(0, dot);
    const found = Object.hasOwn(object, name)
      ? lookUp(object[name] ?? null, path.slice(dot + 1))
      : null;
    if (found !== null) return found;
  }
  return null;
}

/** The fields of a call that the mapping finds in this source. */
export function mappedFields(source: JsonObject, mapping: FieldMapping): JsonObject {
  const found = Object.entries(mapping).map(([field, path]) => [field, lookUp(source, path)]);
  return Object.fromEntries(found.filter(([, value]) => value !== null));
}

/** Empty for what is no scalar: String() throws on an object that has its own toString. */
export function scalarText(value: Json | undefined): string {
  return value === undefined || typeof value === "object" ? "" : String(value);
}
