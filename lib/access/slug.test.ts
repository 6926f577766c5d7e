import fc from "fast-check";
import { expect, test } from "vitest";
import { uniqueSlug } from "./slug";

test.each([
  ["Catalog Server", "catalog-server"],
  ["  Größe / Café!  ", "grosse-cafe"],
  ["目录 v2", "v2"],
  ["Каталог", "project"],
  ["New", "new-2"],
  ["..", "project"],
])("%j becomes %s", (name, slug) => {
  expect(uniqueSlug(name, [])).toBe(slug);
});

test("any names get distinct slugs that need no escaping", () => {
  const name = fc.oneof(fc.string({ unit: "binary" }), fc.string({ maxLength: 80, size: "max" }));
  const property = fc.property(fc.array(name), (names) => {
    const taken: string[] = [];
    for (const each of [...names, ...names]) taken.push(uniqueSlug(each, taken));
    expect(new Set(taken).size).toBe(taken.length);
    for (const slug of taken) expect(slug).toMatch(/^[a-z0-9]+(-[a-z0-9]+)*$/);
  });
  fc.assert(property, { seed: 1 });
});
