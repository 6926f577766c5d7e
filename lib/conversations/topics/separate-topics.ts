import type { Call } from "@/lib/model/call";
import { groupBy } from "@/lib/util/collections";
import { type Link, linksBetween } from "./links";
import { repeatsAsk, type Strand, strandsOf } from "./strands";
import { MOST } from "./tokens";

/** Strands that have been joined so far. */
interface Topic {
  strands: Strand[];
  /** Strands that may never join it. */
  rivals: Strand[];
  /** Places in the list of calls. */
  first: number;
  last: number;
  size: number;
  hasAsk: boolean;
  /** Has an ask, or passes values between tools, so that it is more than stray calls. */
  standsAlone: boolean;
}

function topicFrom(strand: Strand): Topic {
  const { first, last, size } = strand;
  const hasAsk = strand.ask !== null;
  const isChain = strand.size > 2 && strand.clues.tools.size > 1;
  return {
    strands: [strand],
    rivals: [],
    first,
    last,
    size,
    hasAsk,
    standsAlone: hasAsk || isChain,
  };
}

function runAtOnce(a: Topic, b: Topic): boolean {
  return a.first < b.last && b.first < a.last;
}

/** Disjoint sets of strands. Each strand starts as a topic of its own. */
class Topics {
  private readonly byStrand = new Map<Strand, Topic>();

  of(strand: Strand): Topic {
    const topic = this.byStrand.get(strand) ?? topicFrom(strand);
    this.byStrand.set(strand, topic);
    return topic;
  }

  keepApart(a: Strand, b: Strand): void {
    this.of(a).rivals.push(b);
    this.of(b).rivals.push(a);
  }

  /** Returns false, and changes nothing, if they are one already or hold rivals. */
  join(a: Topic, b: Topic): boolean {
    const [small, large] = a.strands.length < b.strands.length ? [a, b] : [b, a];
    if (a === b || small.rivals.some((rival) => this.of(rival) === large)) return false;

    for (const strand of small.strands) {
      large.strands.push(strand);
      this.byStrand.set(strand, large);
    }
    for (const rival of small.rivals) large.rivals.push(rival);
    large.first = Math.min(a.first, b.first);
    large.last = Math.max(a.last, b.last);
    large.size += small.size;
    large.hasAsk ||= small.hasAsk;
    large.standsAlone ||= small.standsAlone;
    return true;
  }
}

const isSingleCall = (topic: Topic) => topic.size === 1;

/** For two topics that have no ask. */
function belongTogether(a: Topic, b: Topic, link: Link): boolean {
  const { kind, paused, earlier, later } = link;
  if (paused && earlier.previousAsk !== later.previousAsk) return false;
  if (kind === "values") return true;
  const hasEvidence = link.sameGround || link.words >= MOST;
  const inTurn = !runAtOnce(a, b);
  if (a.standsAlone && b.standsAlone) return hasEvidence && inTurn && !paused;
  return hasEvidence || inTurn;
}

/**
 * Whether calls without an ask were made for this one. Being next to it is enough only where the
 * client may be one that sends each ask once.
 */
function serves(bare: Topic, asked: Topic, link: Link, asksOnce: boolean): boolean {
  const { words, sameGround, paused, earlier, later } = link;
  const [sharesValues, sharesWords] = [link.kind === "values", words >= MOST];
  const followsAsk = asked.first < bare.first;
  if (paused) return sharesValues && followsAsk && later.previousAsk === earlier.ask;
  if (asksOnce && followsAsk) return sharesValues || sharesWords || sameGround;
  const mayBeOwnTask = !isSingleCall(bare) && runAtOnce(bare, asked);
  return mayBeOwnTask ? sharesValues && sharesWords : sharesValues || sharesWords;
}

/**
 * Splits one user's calls, given in order, into the topics that they serve. Topics come in the
 * order of their first calls. docs/inferred-conversations.md explains the method.
 */
export function separateTopics<C extends Call>(calls: readonly C[]): C[][] {
  const ask = calls[0]?.ask ?? null;
  // Calls that repeat one ask are one strand, whatever they hold.
  if (ask !== null && calls.every((call) => call.ask === ask)) return [[...calls]];

  const strands = strandsOf(calls);
  const links = linksBetween(strands).sort((a, b) => b.likeness - a.likeness);
  const linksOf = (kind: Link["kind"]) => links.filter((link) => link.kind === kind);
  const topics = new Topics();

  for (const { earlier, later } of linksOf("rival")) topics.keepApart(earlier, later);

  for (const { earlier, later } of linksOf("rewording")) {
    topics.join(topics.of(earlier), topics.of(later));
  }

  // "That's the wrong one" could follow any open topic, and must not tie them all together.
  const placed = new Set<Strand>();
  for (const { earlier, later } of linksOf("follow-up")) {
    const [a, b] = [topics.of(earlier), topics.of(later)];
    if (a === b) placed.add(later);
    if (placed.has(later) || (runAtOnce(a, b) && !isSingleCall(b))) continue;
    if (topics.join(a, b)) placed.add(later);
  }

  const asksOnce = ![...strands.ofCall.values()].some(repeatsAsk);
  // Only the asks themselves may join two topics that each have one.
  for (const link of [...linksOf("values"), ...linksOf("likeness")]) {
    const [a, b] = [topics.of(link.earlier), topics.of(link.later)];
    if (a.hasAsk && b.hasAsk) continue;
    const [bare, other] = a.hasAsk ? [b, a] : [a, b];
    const belongs = other.hasAsk ? serves(bare, other, link, asksOnce) : belongTogether(a, b, link);
    if (belongs) topics.join(a, b);
  }

  // An agent may forget the ask once. A call that nothing else has claimed is taken for that.
  for (const { earlier, later, sameGround, paused } of linksOf("likeness")) {
    const [a, b] = [topics.of(earlier), topics.of(later)];
    if (a.hasAsk && !b.hasAsk && isSingleCall(b) && sameGround && !paused) topics.join(a, b);
  }

  const groups = groupBy(strands.ofCall, ([, strand]) => topics.of(strand));
  return [...groups.values()].map((group) => group.map(([call]) => call));
}
