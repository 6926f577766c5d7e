import type { Strand } from "./strands";

/** Strands that have been joined so far. */
export interface Topic {
  strands: Strand[];
  /** Strands that may never join it. */
  rivals: Strand[];
  /** Places in the list of calls. */
  first: number;
  last: number;
  hasAsk: boolean;
  /** Has an ask, or passes values between tools, so that it is more than stray calls. */
  standsAlone: boolean;
}

function topicFrom(strand: Strand): Topic {
  const { first, last } = strand;
  const hasAsk = strand.ask !== null;
  const isChain = strand.size > 2 && strand.clues.tools.size > 1;
  return { strands: [strand], rivals: [], first, last, hasAsk, standsAlone: hasAsk || isChain };
}

export function runAtOnce(a: Topic, b: Topic): boolean {
  return a.first < b.last && b.first < a.last;
}

/** Disjoint sets of strands. Each strand starts as a topic of its own. */
export class Topics {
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
    large.hasAsk ||= small.hasAsk;
    large.standsAlone ||= small.standsAlone;
    return true;
  }
}
