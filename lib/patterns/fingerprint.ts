import { distinct } from "@/lib/util/collections";
import { hashOf, uuidOf } from "@/lib/util/hash";
import type { Cause, Occurrence } from "./source";

export function causeIdOf({ kind, server, key }: Cause): string {
  return uuidOf([kind, server, key]);
}

export function variantIdOf({ cause, tool, wording }: Occurrence): string {
  return uuidOf([causeIdOf(cause), tool, wording?.toLowerCase() ?? null]);
}

const TERM_HASH_LENGTH = 8;

/** Hashed, because a pattern outlives the conversation whose words these were. */
export function likenessOf({ kind, server, likeness }: Cause) {
  if (!likeness) return null;
  return {
    scope: hashOf([kind, server, likeness.scope]),
    terms: distinct(likeness.terms.map((term) => hashOf(term).slice(0, TERM_HASH_LENGTH))),
    threshold: likeness.threshold,
  };
}

/** Jaccard's index of two lists without repeats. Two empty lists have nothing in common. */
export function similarity(a: readonly string[], b: readonly string[]): number {
  const shared = a.filter((term) => b.includes(term)).length;
  return shared === 0 ? 0 : shared / (a.length + b.length - shared);
}
