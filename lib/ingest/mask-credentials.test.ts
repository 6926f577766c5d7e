import fc from "fast-check";
import { expect, test } from "vitest";
import type { Json } from "@/lib/model/json";
import { KNOWN_FORMATS, MASK, maskJson } from "./mask-credentials";

// Made here, so that no scanner takes this file for a leak.
const SECRET = "Ab1".repeat(12);

test.each<[string, Json]>([
  ["a field's name", { db: { Password: SECRET } }],
  ["a header given as name and value", [{ name: "X-Api-Key", value: SECRET }]],
  ["a header with a list of values", { "set-cookie": [`sid=${SECRET}`] }],
  ["an opaque token", { token: SECRET }],
  ["a bearer token in prose", `Sent with Bearer ${SECRET}.`],
  ["a basic login in prose", `Sent with authorization:  Basic ${SECRET}.`],
  ["a connection string", `postgres://app:${SECRET}@db.example/orders`],
  ["a signed address", `https://files.example/a?sig=${SECRET}&page=2`],
  ["a variable", `export CLIENT_SECRET=${SECRET}`],
  ["JSON inside text", JSON.stringify({ api_key: SECRET })],
  ["JSON inside text inside text", JSON.stringify({ body: JSON.stringify({ secret: SECRET }) })],
  ["a known prefix", `found ghp_${SECRET} in the log`],
])("masks %s", (_kind, value) => {
  const masked = JSON.stringify(maskJson(value));
  expect(masked).not.toContain(SECRET);
  expect(masked).toContain(MASK);
});

test.each<Json>([
  { next_page_token: SECRET, max_tokens: 4096, token: "USDC", key: "orders" },
  { has_password: true, id: 107505301260286111n },
  "password: required",
  "The bearer of this letter",
  "https://example.com:8080/a@b",
])("leaves alone what is no credential (%#)", (value) => {
  expect(maskJson(value)).toEqual(value);
});

test("JSON inside text stays valid, and masking twice changes nothing", () => {
  const masked = maskJson(JSON.stringify({ password: 'a"b\\c', user: "ana" }));
  expect(JSON.parse(String(masked))).toEqual({ password: MASK, user: "ana" });
  expect(maskJson(masked)).toBe(masked);
});

test("a field named __proto__ is masked as any other", () => {
  const masked = maskJson(JSON.parse(`{"__proto__": {"password": "${SECRET}"}}`));
  expect(JSON.stringify(masked)).toBe(`{"__proto__":{"password":"${MASK}"}}`);
});

test.each(KNOWN_FORMATS)("the search for a prefix misses no match of %s", (format) => {
  const anyFormat = new RegExp(KNOWN_FORMATS.map(({ source }) => source).join("|"), "g");
  // The generator knows no assertions.
  const shape = new RegExp(`^${format.source.replace(/\\b|\(\?=.*?\)/g, "")}$`);
  const margin = fc.constantFrom("", " ", "a", "-", "_", "é", "\n");
  const property = fc.property(margin, fc.stringMatching(shape), margin, (...parts) => {
    const text = parts.join("");
    expect(maskJson(text)).toBe(text.replace(anyFormat, MASK));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
