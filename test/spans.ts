const wrap = (value: unknown) => {
  if (typeof value === "boolean") return { boolValue: value };
  if (typeof value === "number") return { intValue: String(value) };
  return { stringValue: typeof value === "string" ? value : JSON.stringify(value) };
};

export const keyValues = (attributes: object) =>
  Object.entries(attributes).map(([key, value]) => ({ key, value: wrap(value) }));

/** An OTLP span. Its id and its parent's are given as small numbers, and an object attribute as JSON text. */
export function aSpan(
  id: number,
  parent: number | null,
  name: string,
  attributes: object,
  more: object = {},
) {
  const hex = (number: number) => number.toString(16).padStart(16, "0");
  return {
    traceId: "ab".repeat(16),
    spanId: hex(id),
    parentSpanId: parent === null ? "" : hex(parent),
    name,
    startTimeUnixNano: "1793697243000000000",
    endTimeUnixNano: "1793697243200000000",
    attributes: keyValues(attributes),
    ...more,
  };
}

export const otlpRequest = (spans: object[]) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
