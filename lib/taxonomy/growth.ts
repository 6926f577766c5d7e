import { type IntentMatch, MATCH_KINDS, type Suggestion } from "@/lib/model/taxonomy";
import { distinct, extend, groupBy, type NonEmpty } from "@/lib/util/collections";
import { keyOf } from "./naming";
import { newIntent, presentOutcome, type Taxonomy } from "./taxonomy";

/** Below this many intents, a single conversation earns one: by its ask, or by its tool. */
const SMALL_TAXONOMY = { ask: 12, tool: 25 };
/** From this many, only people add more. Requests that no tool served may go a little beyond. */
const FULL_TAXONOMY = 50;
const UNSERVED_ALLOWANCE = 10;

/** An intent recurs when it would take this share of the conversations, within these limits. */
const RECURRING = { share: 0.005, atLeast: 3, atMost: 50 };
/** Counting conversations beyond this changes nothing. */
export const CONVERSATIONS_COUNTED = RECURRING.atMost / RECURRING.share;

/** A round goes by so many of the latest misfits. */
export const MISFITS_READ = 2000;

/** A conversation that some new intent would suit. */
export interface Misfit {
  conversationId: string;
  suggestions: Suggestion[];
}

/** A suggestion, with every conversation that made it. */
export interface Candidate extends Suggestion {
  key: string;
  conversationIds: string[];
}

export function uniteMatches(matches: readonly IntentMatch[]): IntentMatch {
  const unite = (kind: keyof IntentMatch) =>
    distinct(matches.flatMap((match) => match[kind])).sort();
  return { tools: unite("tools"), requests: unite("requests"), phrases: unite("phrases") };
}

const SOURCES: Suggestion["source"][] = ["tool", "ask", "fallback"];
const bySource = (a: Suggestion, b: Suggestion) =>
  SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source);
const byName = (a: Suggestion, b: Suggestion) => a.name.localeCompare(b.name, "en");

function candidateFrom(
  key: string,
  group: NonEmpty<Suggestion & { conversationId: string }>,
): Candidate {
  const [{ source, outcome, name }] = group.sort((a, b) => bySource(a, b) || byName(a, b));
  const match = uniteMatches(group.map((each) => each.match));
  return {
    key,
    source,
    outcome,
    name,
    match,
    conversationIds: distinct(group.map((each) => each.conversationId)),
  };
}

/** The most wanted first. What a person removed is left out, with the fallbacks behind it. */
export function candidatesFrom(
  misfits: readonly Misfit[],
  dismissedKeys: readonly string[],
): Candidate[] {
  const dismissed = new Set(dismissedKeys);
  const made = misfits.flatMap(({ conversationId, suggestions }) => {
    const keyed = suggestions.map((each) =>
      extend(each, { conversationId, key: keyOf(each.name) }),
    );
    const end = keyed.findIndex(({ key }) => dismissed.has(key));
    return end === -1 ? keyed : keyed.slice(0, end);
  });
  return [...groupBy(made, ({ key }) => key)]
    .map(([key, group]) => candidateFrom(key, group))
    .sort((a, b) => b.conversationIds.length - a.conversationIds.length || byName(a, b));
}

/** Leaves out a candidate that an earlier one may satisfy: the next round will tell. */
function withoutOverlap(candidates: readonly Candidate[]): Candidate[] {
  const taken = new Set<string>();
  return candidates.filter(({ conversationIds }) => {
    if (conversationIds.some((id) => taken.has(id))) return false;
    for (const id of conversationIds) taken.add(id);
    return true;
  });
}

/**
 * The candidates to take up in one round: new intents, or more for existing ones to match. The
 * conversations are classified again between rounds, so that one job never earns two intents.
 */
export function nextRound(
  taxonomy: Taxonomy,
  candidates: readonly Candidate[],
  conversationCount: number,
): Candidate[] {
  const holderOf = ({ key }: Candidate) => taxonomy.intents.find(({ keys }) => keys.includes(key));
  const extensions = candidates.filter((candidate) => {
    const holder = holderOf(candidate);
    return (
      holder &&
      !holder.curated &&
      MATCH_KINDS.some((kind) =>
        candidate.match[kind].some((entry) => !holder.match[kind].includes(entry)),
      )
    );
  });
  if (extensions.length > 0) return extensions;

  const { share, atLeast, atMost } = RECURRING;
  const needed = Math.min(atMost, Math.max(atLeast, conversationCount * share));
  const fresh = candidates.filter(
    (each) => !holderOf(each) && !(taxonomy.edited && each.source === "ask"),
  );
  const recurring = fresh.filter(({ conversationIds }) => conversationIds.length >= needed);
  const from = (pool: Candidate[], source: Suggestion["source"]) =>
    pool.filter((each) => each.source === source);
  const unserved = from(fresh, "fallback").filter(({ match }) => match.tools.length === 0);
  // A look-up's tool names it well enough, until asks about one subject recur.
  const isSubject = ({ outcome, match }: Candidate) =>
    outcome === "Discover" && match.tools.length === 0;
  const single = from(fresh, "ask").filter((each) => !isSubject(each));

  const rounds: [Candidate[], number][] = [
    [from(recurring, "tool"), FULL_TAXONOMY],
    [from(recurring, "ask"), FULL_TAXONOMY],
    [from(recurring, "fallback"), FULL_TAXONOMY],
    [single, SMALL_TAXONOMY.ask],
    [fresh.filter(({ match }) => match.tools.length > 0), SMALL_TAXONOMY.tool],
    [unserved, FULL_TAXONOMY + UNSERVED_ALLOWANCE],
  ];
  const room = (limit: number) => Math.max(0, limit - taxonomy.intents.length);
  return (
    rounds
      .map(([pool, limit]) => withoutOverlap(pool).slice(0, room(limit)))
      .find((round) => round.length > 0) ?? []
  );
}

/** What recurs, yet was not taken up. */
export function proposalsAmong(taxonomy: Taxonomy, candidates: readonly Candidate[]): Candidate[] {
  const held = new Set(taxonomy.intents.flatMap(({ keys }) => keys));
  return candidates.filter(
    ({ key, conversationIds }) => !held.has(key) && conversationIds.length > 1,
  );
}

export function adopt(taxonomy: Taxonomy, candidates: readonly Candidate[]): Taxonomy {
  const extended = taxonomy.intents.map((intent) => {
    const more = candidates.filter(({ key }) => intent.keys.includes(key));
    if (more.length === 0) return intent;
    return { ...intent, match: uniteMatches([intent, ...more].map(({ match }) => match)) };
  });
  const added = candidates
    .filter(({ key }) => !taxonomy.intents.some(({ keys }) => keys.includes(key)))
    .map((each) => newIntent({ ...each, outcome: presentOutcome(taxonomy, each.outcome) }, false));
  return { ...taxonomy, version: taxonomy.version + 1, intents: [...extended, ...added] };
}
