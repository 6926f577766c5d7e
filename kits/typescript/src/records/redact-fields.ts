import { isObject, jsonIn, withoutUndefined } from "../json";
import type { CallRecord } from "./payloads";

const REDACTED = "[redacted]";

const comparable = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");

/**
 * A `redact` hook that masks the named fields at any depth of the arguments, response and error.
 * Case, `_` and `-` are ignored, so `api_key` also masks `apiKey`.
 */
export function redactFields(names: readonly string[]): (record: CallRecord) => CallRecord {
  const secret = new Set(names.map(comparable));

  function mask(value: unknown): unknown {
    if (typeof value === "string") return maskText(value);
    if (Array.isArray(value)) return value.map(mask);
    if (!isObject(value)) return value;
    const entries = Object.entries(value).map(([name, inner]) => [
      name,
      secret.has(comparable(name)) ? REDACTED : mask(inner),
    ]);
    return Object.fromEntries(entries);
  }

  // A structured result usually repeats itself as JSON in a text block.
  function maskText(text: string): string {
    const data = jsonIn(text);
    if (data === undefined) return text;
    const masked = JSON.stringify(mask(data));
    return masked === JSON.stringify(data) ? text : masked;
  }

  return (record) =>
    withoutUndefined({
      ...record,
      arguments: mask(record.arguments),
      response: mask(record.response),
      error: mask(record.error),
    });
}
