import type { Round } from "@/db/schema/labels";
import { differenceInterval, type Fraction } from "@/lib/model/statistics";
import { type Agreement, agrees, type Pair } from "./agreement";
import type { PlacedLabel } from "./load-labels";
import { effectiveSize, weightedShare } from "./weighted-share";

const STALE_AFTER_DAYS = 30;
const DAY_MS = 86_400_000;
/** Below this, agreement is conventionally read as no better than fair. */
const WEAK_KAPPA = 0.4;
const FEWEST_PAIRS = 20;
const MOST_CHANGED_SHARE = 0.1;

export type Warning =
  | { kind: "old_period"; days: number }
  | { kind: "grader_changed"; from: number; to: number }
  | { kind: "conversations_changed"; count: number }
  | { kind: "weak_agreement"; kappa: number }
  | { kind: "agreement_fell"; from: number; to: number; sinceRound: number };

export interface RoundRecord {
  round: Round;
  sample: readonly PlacedLabel[];
  /** With the grades as they were at the draw. */
  pairs: readonly Pair[];
}

export interface Present {
  /** The day of the newest measurable conversation. Labels age against traffic, not the clock. */
  lastDay: string | null;
  graderVersion: number | null;
  agreement: Agreement;
}

function agreedFraction(pairs: readonly Pair[]): Fraction {
  const total = effectiveSize(pairs);
  return { count: total * (weightedShare(pairs, agrees)?.share ?? 0), total };
}

function fallSince(before: RoundRecord, now: RoundRecord): Warning | null {
  const [was, is] = [agreedFraction(before.pairs), agreedFraction(now.pairs)];
  const change = differenceInterval(is, was);
  if (!change || change.upper >= 0) return null;
  return {
    kind: "agreement_fell",
    from: was.count / was.total,
    to: is.count / is.total,
    sinceRound: before.round.number,
  };
}

/** Reasons to trust a round's figures less than they look. */
export function warningsFor(
  record: RoundRecord,
  previous: RoundRecord | undefined,
  { lastDay, graderVersion, agreement }: Present,
): Warning[] {
  const { round, sample } = record;
  const warnings: Warning[] = [];
  const days = (Date.parse(lastDay ?? round.to) - Date.parse(round.to)) / DAY_MS;
  if (days > STALE_AFTER_DAYS) warnings.push({ kind: "old_period", days });
  if (graderVersion !== null && graderVersion !== round.graderVersion) {
    warnings.push({ kind: "grader_changed", from: round.graderVersion, to: graderVersion });
  }
  const changed = sample.filter(({ stale }) => stale).length;
  if (changed > sample.length * MOST_CHANGED_SHARE) {
    warnings.push({ kind: "conversations_changed", count: changed });
  }
  const { kappa, pairs } = agreement;
  if (kappa !== null && kappa < WEAK_KAPPA && pairs >= FEWEST_PAIRS) {
    warnings.push({ kind: "weak_agreement", kappa });
  }
  const fall = previous && fallSince(previous, record);
  return fall ? [...warnings, fall] : warnings;
}
