import type { LabelSet, SliceName } from "@/lib/calibration/label-sets";
import { type Outlook, TARGET_MARGIN } from "@/lib/calibration/labels-needed";
import type { Warning } from "@/lib/calibration/warnings";
import { type LabelSource, LONG_CONVERSATION } from "@/lib/model/label";
import { formatDay, formatPercent, NO_VALUE } from "@/lib/util/format";
import { plural } from "@/lib/util/text";

export const SLICE_LABELS: Record<SliceName, string> = {
  all: "All",
  rules: "The rules",
  judge: "The judge",
  long: `Long (${LONG_CONVERSATION}+ calls)`,
  redacted: "Redacted",
};

const PICKED_SETS: Record<LabelSource, string> = {
  person: "Hand-picked by people",
  program: "Labelled by a program",
  model: "Model-labelled",
  simulated: "Simulated",
};

export function setName({ round, source }: LabelSet): string {
  if (!round) return PICKED_SETS[source];
  const name = round.weekly
    ? `Weeks to ${formatDay(round.to, "monthDay")}`
    : `Round ${round.number}`;
  return round.simulated ? `${name} (simulated)` : name;
}

export function formatKappa(kappa: number | null): string {
  return kappa === null ? NO_VALUE : kappa.toFixed(2).replace("-0.00", "0.00").replace("-", "−");
}

const formatMargin = (margin: number) => `±${Math.round(margin * 100)} points`;

export function describeOutlook({ more, margin }: Outlook): string {
  const target = formatMargin(TARGET_MARGIN);
  if (margin <= TARGET_MARGIN) {
    return more === 0
      ? `That interval meets the target of ${target}.`
      : `About ${plural(more, "more label")} would narrow the interval to ${target}.`;
  }
  const cause = `Reaching ${target} takes a period with more conversations, or fewer “can’t tell”.`;
  return more === 0
    ? `The whole sample is labelled. ${cause}`
    : `The remaining ${plural(more, "label")} would narrow the interval to about ${formatMargin(margin)}. ${cause}`;
}

export function describeWarning(warning: Warning): string {
  switch (warning.kind) {
    case "old_period":
      return `These labels are stale: traffic has gone on for ${warning.days} days since their period. Start a new round.`;
    case "grader_changed":
      return `This round was drawn under grader version ${warning.from}, and version ${warning.to} is live. Its corrected rate still holds. To score the new version, run valueloop regrade or start a new round.`;
    case "conversations_changed":
      return `${plural(warning.count, "label is", "labels are")} stale: the conversations have changed since. Start a new round.`;
    case "weak_agreement":
      return `The grader agrees poorly with these labels (kappa ${formatKappa(warning.kappa)}), so do not trust its verdicts or its raw rate. The corrected rate does not depend on them.`;
    case "agreement_fell":
      return `Agreement has fallen from ${formatPercent(warning.from)} in round ${warning.sinceRound} to ${formatPercent(warning.to)}, by more than chance explains. Read the disagreements below.`;
  }
}
