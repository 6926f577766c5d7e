import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "@/db/client";
import { UserError } from "@/lib/util/errors";
import { errorResponse, jsonResponse } from "./responses";

test("JSON keeps every digit of an id, and writes dates as ISO text", async () => {
  const response = jsonResponse({ id: 107505301260286111n, at: new Date(0) });
  expect(await response.text()).toBe('{"id":107505301260286111,"at":"1970-01-01T00:00:00.000Z"}');
});

test("a refusal is told to the caller", async () => {
  const response = errorResponse(new UserError("too_large", "Send less."));
  expect(response.status).toBe(413);
  expect(await response.json()).toEqual({ error: { code: "too_large", message: "Send less." } });
});

test("a fault's message stays on the server", async () => {
  const response = errorResponse(new Error("select private_things"));
  expect(response.status).toBe(500);
  expect(await response.text()).not.toContain("private_things");
});

test("a database that is down asks the caller to retry", async () => {
  const socketFolder = await mkdtemp(path.join(tmpdir(), "valueloop-"));
  const { db, close } = connect({ socketFolder });
  onTestFinished(async () => {
    await close();
    await rm(socketFolder, { recursive: true });
  });

  const response = errorResponse(await db.execute(sql`select 1`).catch((error) => error));
  expect(response.status).toBe(503);
  expect(response.headers.get("Retry-After")).toBe("5");
});
