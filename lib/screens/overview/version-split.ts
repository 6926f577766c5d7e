import { sum } from "@/lib/util/collections";
import { shareOf } from "@/lib/util/statistics";

/** With fewer conversations graded by both versions, the split is mostly noise. */
export const FEWEST_PAIRS = 20;

/** What one version made of a conversation. A grader that has not read it says null. */
export interface Marks {
  rules: "satisfied" | "failed" | "abstained" | null;
  judge: "satisfied" | "failed" | null;
}

export interface Regraded {
  earlier: Marks;
  later: Marks;
}

export interface VersionSplit {
  /** The earlier version on the traffic before the change, and the later one on that since. */
  before: number | null;
  after: number | null;
  /** Conversations from before the change that both versions have graded. */
  pairs: number;
  /** They add up to `after` minus `before`. Null until there are enough pairs. */
  moves: { grader: number; traffic: number } | null;
}

const isJudged = ({ rules, judge }: Marks) => rules === "abstained" && judge !== null;

function judgedShare(marks: readonly Marks[]): number | null {
  const judged = marks.filter(isJudged);
  return shareOf(judged.filter(({ judge }) => judge === "satisfied").length, judged.length);
}

/** The judged stand for all that the rules left. Without a judge, those are no part of the rate. */
function rateOf(marks: readonly Marks[], share = judgedShare(marks)): number | null {
  const count = (mark: Marks["rules"]) => marks.filter(({ rules }) => rules === mark).length;
  const left = share === null ? 0 : count("abstained");
  const satisfied = count("satisfied");
  return shareOf(satisfied + left * (share ?? 0), satisfied + count("failed") + left);
}

/** Adds the change on the pairs to the earlier share, which is steadier than the pairs' own. */
function regradedShare(before: readonly Regraded[], pairs: readonly Regraded[]): number | null {
  const earlier = judgedShare(before.map((each) => each.earlier));
  if (earlier === null) return judgedShare(pairs.map((each) => each.later));
  const passes = ({ judge }: Marks) => Number(judge === "satisfied");
  const change = sum(pairs.map((pair) => passes(pair.later) - passes(pair.earlier)));
  return Math.min(1, Math.max(0, earlier + change / pairs.length));
}

/** Splits a move in satisfaction by what the later version makes of the earlier traffic. */
export function splitMove(
  before: readonly Regraded[],
  since: readonly Marks[],
  laterHasJudge: boolean,
): VersionSplit {
  const hadJudge = before.some(({ earlier }) => isJudged(earlier));
  const pairs = before.filter(({ earlier, later }) =>
    laterHasJudge ? isJudged(later) && (!hadJudge || isJudged(earlier)) : later.rules !== null,
  );
  const rates = { before: rateOf(before.map(({ earlier }) => earlier)), after: rateOf(since) };
  const unknown = { ...rates, pairs: pairs.length, moves: null };
  if (pairs.length < FEWEST_PAIRS || rates.before === null || rates.after === null) return unknown;

  const regraded = rateOf(
    before.map(({ later }) => later),
    laterHasJudge ? regradedShare(before, pairs) : null,
  );
  if (regraded === null) return unknown;
  return {
    ...unknown,
    moves: { grader: regraded - rates.before, traffic: rates.after - regraded },
  };
}
