import { expect, test } from "vitest";
import { networkOf } from "./network";

test.each([
  ["behind our proxies", "203.0.113.7, 10.0.0.2, ::ffff:127.0.0.1"],
  ["after hops that the sender made up", "198.51.100.1, 10.1.1.1, junk, 203.0.113.7, 10.0.0.2"],
  ["with a port", "203.0.113.7:52100, 10.0.0.2"],
  ["as IPv6 writes it", "::ffff:203.0.113.7"],
])("the sender is found %s", (_, forwardedFor) => {
  expect(networkOf(forwardedFor)).toBe("203.0.113.7");
});

test("on an internal network, people are told apart behind a proxy", () => {
  expect(networkOf("10.4.4.4, 127.0.0.1")).toBe("10.4.4.4");
});

test("a /64 of IPv6 is one network", () => {
  expect(networkOf("[2001:db8:0:1::5]:443")).toBe(networkOf("2001:db8:0:1:ffff::9"));
  expect(networkOf("2001:db8:0:1::5")).not.toBe(networkOf("2001:db8:0:2::5"));
});

test("all who have no address share one network", () => {
  expect(networkOf("")).toBe(networkOf("junk, [x]:1"));
});
