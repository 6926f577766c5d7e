import type { Call } from "@/lib/model/call";
import { groupBy } from "@/lib/model/collections";
import { type Link, linksBetween } from "./links";
import { type Strand, strandsOf } from "./strands";

interface Topic {
  strands: Strand[];
  rivals: Strand[];
  first: number;
  last: number;
  hasAsk: boolean;
  /** Has an ask or passes values along, so that it is more than stray calls. */
  standsAlone: boolean;
}

function topicFrom(strand: Strand): Topic {
  const { first, last } = strand;
  const hasAsk = strand.ask !== null;
  return {
    strands: [strand],
    rivals: [],
    first,
    last,
    hasAsk,
    standsAlone: hasAsk || strand.size > 1,
  };
}

function mayJoinLoosely(a: Topic, b: Topic): boolean {
  if (a.hasAsk && b.hasAsk) return false;
  const atOnce = a.first < b.last && b.first < a.last;
  return !(atOnce && a.standsAlone && b.standsAlone);
}

function strongestFirst(a: Link, b: Link): number {
  return Number(b.kind === "firm") - Number(a.kind === "firm") || b.likeness - a.likeness;
}

/**
 * Splits one user's calls, given in order, into the topics that they serve. Topics come in the
 * order of their first calls. docs/inferred-conversations.md explains the method.
 */
export function separateTopics<C extends Call>(calls: readonly C[]): C[][] {
  const strands = strandsOf(calls);
  const links = linksBetween(strands, calls);
  const topics = new Map<Strand, Topic>();
  const topicOf = (strand: Strand): Topic => {
    const topic = topics.get(strand) ?? topicFrom(strand);
    topics.set(strand, topic);
    return topic;
  };

  for (const { earlier, later } of links.filter((link) => link.kind === "rival")) {
    topicOf(earlier).rivals.push(later);
    topicOf(later).rivals.push(earlier);
  }

  for (const link of links.filter(({ kind }) => kind !== "rival").sort(strongestFirst)) {
    const [a, b] = [topicOf(link.earlier), topicOf(link.later)];
    const [small, large] = a.strands.length < b.strands.length ? [a, b] : [b, a];
    if (a === b || (link.kind === "loose" && !mayJoinLoosely(a, b))) continue;
    if (small.rivals.some((rival) => topicOf(rival) === large)) continue;

    for (const strand of small.strands) {
      large.strands.push(strand);
      topics.set(strand, large);
    }
    for (const rival of small.rivals) large.rivals.push(rival);
    large.first = Math.min(a.first, b.first);
    large.last = Math.max(a.last, b.last);
    large.hasAsk ||= small.hasAsk;
    large.standsAlone ||= small.standsAlone || link.kind === "firm";
  }

  const topicOfCall = new Map(calls.map((call, place) => [call, strands.ofCall[place]]));
  return [
    ...groupBy(calls, (call) => {
      const strand = topicOfCall.get(call);
      return strand && topicOf(strand);
    }).values(),
  ];
}
