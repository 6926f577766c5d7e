import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { MAX_BODY_BYTES } from "./limits";
import { readBody } from "./request-body";

function post(body: Uint8Array, encoding: string): Request {
  const headers = { "Content-Encoding": encoding };
  return new Request("http://localhost/", { method: "POST", body: Buffer.from(body), headers });
}

test("inflates gzip", async () => {
  expect(String(await readBody(post(gzipSync("hello"), "GZIP")))).toBe("hello");
});

test.each([
  ["too_large", gzipSync(Buffer.alloc(MAX_BODY_BYTES + 1), { level: 1 }), "gzip"],
  ["invalid_input", gzipSync("hello").subarray(0, 14), "gzip"],
  ["unsupported_media_type", Buffer.from("hello"), "br"],
])("refuses with %s", async (code, body, encoding) => {
  await expect(readBody(post(body, encoding))).rejects.toMatchObject({ code });
});
