import type { FieldMapping } from "@/lib/model/intake";
import type { Json, JsonObject } from "@/lib/util/json";
import { lookUp } from "./look-up";
import { fieldNamed, knownName } from "./native/field-names";
import { statusByFlag, usualStatus } from "./native/status";
import { looksLikeTime } from "./written-dates";

const HOLDS_JSON = ["arguments", "response", "error"];

/** The fields of a call that the mapping finds in this source. */
export function mappedFields(source: JsonObject, mapping: FieldMapping): JsonObject {
  const found = Object.entries(mapping).map(([field, path]) => [field, lookUp(source, path)]);
  return Object.fromEntries(found.filter(([, value]) => value !== null));
}

/** A sheet's "Status" may be an order's, and a log's `customer` a whole account. */
function canServeAs(field: string, value: Json): boolean {
  if (value === null || value === "") return false;
  if (field === "status") return usualStatus(value) !== null;
  if (field === "timestamp") return looksLikeTime(value);
  return HOLDS_JSON.includes(field) || typeof value !== "object";
}

/**
 * A mapping outlives the file that it was made for, so a field under its own name wins. One under
 * another usual name is only our guess, and wins where the mapping borrows from another field.
 */
function hasOwn(field: string, path: string, record: JsonObject, source: JsonObject): boolean {
  if (!canServeAs(field, record[field] ?? null)) return false;
  const ownName = Object.keys(source).find(
    (name) => knownName(name) === knownName(field) && source[name] !== null,
  );
  if (ownName !== undefined) return path !== ownName && !path.startsWith(`${ownName}.`);
  return (fieldNamed(path) ?? field) !== field;
}

/** TRUE under "Failed" and TRUE under "Success" mean opposite things. */
function withPolarity(field: string, path: string, value: Json): Json {
  const status = statusByFlag(path.slice(path.lastIndexOf(".") + 1), value);
  if (status === null) return value;
  if (field === "status") return status;
  return field === "error" ? status === "error" : value;
}

/** The record with what the mapping finds in its source, and the fields in which it kept its own. */
export function applyMapping(
  record: JsonObject,
  source: JsonObject,
  mapping: FieldMapping,
): { record: JsonObject; ownFields: string[] } {
  let mapped = record;
  const ownFields: string[] = [];
  for (const [field, path] of Object.entries(mapping)) {
    const value = lookUp(source, path);
    if (value === null) continue;
    if (!hasOwn(field, path, record, source))
      mapped = { ...mapped, [field]: withPolarity(field, path, value) };
    else if (value !== record[field]) ownFields.push(field);
  }
  return { record: mapped, ownFields };
}
