import fc from "fast-check";
import { expect, test } from "vitest";
import { customerFromSegment, customerPath } from "./customer-path";

function expectToSurvive(customer: string | null): void {
  const { pathname } = new URL(customerPath(customer), "http://localhost/");
  const segment = pathname.replace("/customers/", "");
  expect(customerFromSegment(segment)).toBe(customer);
  expect(customerFromSegment(decodeURIComponent(segment))).toBe(customer);
}

test.each([null, "acme", "..", ".", "eu/acme", "a\\b", "100%", "%2F", "~2F", "~none", "さくら?#"])(
  "the customer %j survives a URL, decoded by the router or not",
  expectToSurvive,
);

test("a customer named export does not get the CSV's address", () => {
  expect(customerPath("export")).toBe("customers/~65xport");
  expectToSurvive("export");
});

test("any name survives a URL", () => {
  fc.assert(fc.property(fc.string({ unit: "grapheme", minLength: 1 }), expectToSurvive), {
    seed: 1,
  });
});

test("a mangled segment is read as a name that the database can take", () => {
  expect(customerFromSegment("%E0%A4%A")).toBe("%E0%A4%A");
  expect(customerFromSegment("a%00")).toBe("a\uFFFD");
});
