import { expect, test } from "vitest";
import { hashPassword, verifyPassword } from "./passwords";

const CHEAP = { N: 16, r: 8, p: 1 };

test("a hash is salted, and verifies only its own password", async () => {
  const hash = await hashPassword("correct horse battery");
  expect(await hashPassword("correct horse battery")).not.toBe(hash);
  expect(await verifyPassword("correct horse battery", hash)).toBe(true);
  expect(await verifyPassword("Correct horse battery", hash)).toBe(false);
});

test("a hash made at another cost still verifies", async () => {
  const hash = await hashPassword("correct horse battery", CHEAP);
  expect(hash).toMatch(/^scrypt\$16\$8\$1\$/);
  expect(await verifyPassword("correct horse battery", hash)).toBe(true);
});

test("an accent matches however it was composed", async () => {
  const hash = await hashPassword("caf\u00e9 au lait", CHEAP);
  expect(await verifyPassword("cafe\u0301 au lait", hash)).toBe(true);
});

test.each([null, "", "scrypt$16$8$1$c2FsdA$"])("nothing verifies against %j", async (hash) => {
  expect(await verifyPassword("", hash)).toBe(false);
});
