import ipaddr from "ipaddr.js";

/** Where a team's own proxies are. */
const INTERNAL_RANGES = ["loopback", "private", "linkLocal", "uniqueLocal", "carrierGradeNat"];
/** Some load balancers add the port, and an IPv6 address is then in brackets. */
const WITH_PORT = /^(?:\[(.+)\]|([\d.]+))(?::\d+)?$/;

/**
 * The network that a request came from, by its X-Forwarded-For. Each hop adds to the end of that,
 * so the last public address was seen by one of ours, and a sender may have made up all before it.
 */
export function networkOf(forwardedFor: string): string {
  const hops = forwardedFor
    .split(",")
    .map((hop) => hop.trim().replace(WITH_PORT, "$1$2"))
    .filter((hop) => ipaddr.isValid(hop))
    .map((hop) => ipaddr.process(hop));
  const sender = hops.findLast((hop) => !INTERNAL_RANGES.includes(hop.range())) ?? hops[0];
  // One subscriber has a whole /64 of IPv6, which is its first eight bytes.
  return sender?.toByteArray().slice(0, 8).join(".") ?? "unknown";
}
