import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { dashboard } from "../src/delivery/dashboard";
import { serve } from "./stub-dashboard";

const PARCEL = { calls: ['{"tool":"a"}', '{"tool":"b"}'], catalogues: [] };

beforeEach(() => {
  vi.spyOn(console, "error").mockImplementation(() => {});
});
afterEach(() => {
  vi.restoreAllMocks();
});

async function answering(status: number, body: string, headers = {}) {
  const { url } = await serve((_, response) => response.writeHead(status, headers).end(body));
  return dashboard(url, "key");
}

test("the catalogue goes first, and both carry the key", async () => {
  const seen: string[] = [];
  const { url } = await serve(({ method, url: path, headers }, response) => {
    seen.push(`${method} ${path} ${headers.authorization}`);
    response.end("{}");
  });
  expect(await dashboard(`${url}/`, "key").send({ ...PARCEL, catalogues: ["{}"] })).toBe(0);
  expect(seen).toEqual(["PUT /api/v1/tools Bearer key", "POST /api/v1/traces Bearer key"]);
});

test.each([
  [200, '{"rejected":[{"index":0,"reason":"tool is blank"}]}', 1, "tool is blank"],
  [401, '{"error":{"message":"This key was revoked."}}', 2, "This key was revoked."],
  [200, "<html>Sign in</html>", 2, "is VALUELOOP_URL its origin?"],
  [302, "", 2, "status 302"],
])("%i %s loses %i for good, and says why", async (status, body, lost, warning) => {
  expect(await (await answering(status, body)).send(PARCEL)).toBe(lost);
  expect(console.error).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(warning));
});

test.each([408, 429, 500, 503])("%i is worth another try", async (status) => {
  const destination = await answering(status, "", { "Retry-After": "7" });
  await expect(destination.send(PARCEL)).rejects.toMatchObject({ afterMs: 7000 });
});
