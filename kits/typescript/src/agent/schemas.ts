import { isObject, type JsonObject, listOf, objectOf } from "../json";

const COMBINATORS = ["allOf", "anyOf", "oneOf"];

/** A schema, then every schema that also describes the same object. */
export function partsOf(root: JsonObject): JsonObject[] {
  const parts = new Set([root]);
  for (const part of parts) {
    const branches = COMBINATORS.flatMap((keyword) => listOf(part[keyword]));
    for (const found of [...branches, part.then, part.else, resolve(root, part.$ref)]) {
      if (isObject(found)) parts.add(found);
    }
  }
  return [...parts];
}

function resolve(root: JsonObject, reference: unknown): unknown {
  if (typeof reference !== "string" || !reference.startsWith("#/")) return undefined;
  const steps = reference.slice(2).split("/");
  return steps.reduce<unknown>((at, step) => objectOf(at)[step], root);
}

export function declares(schema: JsonObject, name: string): boolean {
  return partsOf(schema).some(
    (part) =>
      Object.hasOwn(objectOf(part.properties), name) || listOf(part.required).includes(name),
  );
}

/** Whether it constrains an object's keys even if they are listed under `properties`. */
export function limitsKeys(part: JsonObject): boolean {
  const keywords = ["propertyNames", "patternProperties", "maxProperties", "const", "enum"];
  return keywords.some((keyword) => keyword in part);
}

/** Whether it may refuse a text property that it does not list. */
export function isClosed(part: JsonObject): boolean {
  const rules = [part.additionalProperties, part.unevaluatedProperties];
  const constrains = (rule: unknown) => rule === false || Object.keys(objectOf(rule)).length > 0;
  return limitsKeys(part) || rules.some(constrains);
}
