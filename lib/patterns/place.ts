import type { PatternRow, patterns, patternVariants } from "@/db/schema/patterns";
import { defaultEffort } from "@/lib/model/patterns";
import { RESULT_TABLE } from "@/lib/model/results";
import { byRarity, getOrMake, placesOf } from "@/lib/util/collections";
import { causeIdOf, likenessOf, similarity, variantIdOf } from "./fingerprint";
import type { Cause, Occurrence } from "./source";

type NewPattern = Omit<typeof patterns.$inferInsert, "projectId">;
type NewVariant = Omit<typeof patternVariants.$inferInsert, "projectId">;
type Founder = Pick<PatternRow, "id" | "mergedInto" | "likenessScope" | "likenessTerms">;
type Home = Pick<NewVariant, "patternId" | "originId">;

/** What is stored already of the causes in a batch. */
export interface Known {
  variantIds: ReadonlySet<string>;
  /** By cause: where its next variant belongs. */
  homes: ReadonlyMap<string, Home>;
  /** Oldest first. */
  founders: readonly Founder[];
}

/** Only a pattern's first cause is compared, so that it cannot wander from one likeness to the next. */
class Founders {
  private readonly all: Founder[] = [];
  private readonly byTerm = new Map<string, number[]>();

  add(founder: Founder): void {
    for (const term of founder.likenessTerms ?? [])
      getOrMake(this.byTerm, `${founder.likenessScope} ${term}`, () => []).push(this.all.length);
    this.all.push(founder);
  }

  mostAlike(cause: Cause): Home | null {
    const likeness = likenessOf(cause);
    if (!likeness) return null;
    const { scope, terms, threshold } = likeness;
    // One that has enough of the terms cannot lack all of the rarest few.
    const few = terms.filter(
      (_, lacking) => (terms.length - lacking) / terms.length >= threshold,
    ).length;
    const rarest = byRarity(
      this.byTerm,
      terms.map((term) => `${scope} ${term}`),
    ).slice(0, few);
    const [best] = placesOf(this.byTerm, rarest)
      .flatMap((place) => this.all[place] ?? [])
      .map((founder) => ({ founder, score: similarity(terms, founder.likenessTerms ?? []) }))
      .filter(({ score }) => score >= threshold)
      .sort((a, b) => b.score - a.score);
    if (!best) return null;
    return { patternId: best.founder.mergedInto ?? best.founder.id, originId: best.founder.id };
  }
}

function patternFor(cause: Cause): NewPattern & Founder {
  const { kind, server, result, part, headline, whatToFix, upstream = false } = cause;
  const likeness = likenessOf(cause);
  return {
    id: causeIdOf(cause),
    kind,
    server,
    result,
    part,
    headline,
    whatToFix,
    upstream,
    owner: (result && RESULT_TABLE[result].owner) ?? "engineering",
    effort: cause.effort ?? defaultEffort(result),
    mergedInto: null,
    likenessScope: likeness?.scope ?? null,
    likenessTerms: likeness?.terms ?? null,
  };
}

/**
 * Gives each new variant a pattern: that of its cause, else the most alike, else a new one.
 * A variant is placed once, which is why patterns keep their identity as traffic arrives.
 */
export function placeVariants(found: readonly Occurrence[], known: Known) {
  const homes = new Map(known.homes);
  const founders = new Founders();
  for (const founder of known.founders) founders.add(founder);
  const newPatterns: NewPattern[] = [];
  const newVariants = new Map<string, NewVariant>();

  function startPattern(cause: Cause): Home {
    const pattern = patternFor(cause);
    newPatterns.push(pattern);
    founders.add(pattern);
    return { patternId: pattern.id, originId: pattern.id };
  }

  for (const occurrence of found) {
    const id = variantIdOf(occurrence);
    if (known.variantIds.has(id) || newVariants.has(id)) continue;
    const { cause, tool } = occurrence;
    const causeId = causeIdOf(cause);
    const home = homes.get(causeId) ?? founders.mostAlike(cause) ?? startPattern(cause);
    homes.set(causeId, home);
    newVariants.set(id, { ...home, id, causeId, tool });
  }
  return { newPatterns, newVariants: [...newVariants.values()] };
}
