import { afterEach, expect, it, vi } from "vitest";
import { admit, limitRate } from "./load";

afterEach(() => vi.useRealTimers());

it("refuses a body that there is no room for, until another is done", () => {
  const large = new Request("http://localhost", {
    method: "POST",
    headers: { "content-length": "60000000" },
  });
  const release = admit(large);
  expect(() => admit(large)).toThrow("too much to do");
  admit(new Request("http://localhost"))();
  release();
  admit(large)();
});

it("limits each project's requests, minute by minute", () => {
  vi.useFakeTimers({ now: 0 });
  limitRate("a", 1);
  limitRate("b", 1);
  expect(() => limitRate("a", 1)).toThrow("Over 1 requests");
  vi.advanceTimersByTime(60_000);
  limitRate("a", 1);
});
