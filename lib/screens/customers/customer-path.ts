import { NONE } from "@/lib/filters/filters";
import { storableText } from "@/lib/util/text";

/**
 * Routers and proxies fold "..", "%2F" and "%5C" or decode twice, so in a path segment those
 * characters are written as a tilde and their code: "eu/acme" becomes "eu~2Facme". So is
 * the first letter of "export", which is the address of the CSV.
 */
const FRAGILE = /[~%./\\]|^e(?=xport$)/g;

export function customerPath(customer: string | null): string {
  if (customer === null) return `customers/${NONE}`;
  const escaped = customer.replace(
    FRAGILE,
    (mark) => `~${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return `customers/${encodeURIComponent(escaped)}`;
}

function decodeLeniently(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** Reads the last segment of a `customerPath`, whether or not the router has decoded it. */
export function customerFromSegment(segment: string): string | null {
  const text = decodeLeniently(segment);
  if (text === NONE) return null;
  return storableText(
    text.replace(/~(7E|25|2E|2F|5C|65)/g, (_, code) =>
      String.fromCharCode(Number.parseInt(code, 16)),
    ),
  );
}
