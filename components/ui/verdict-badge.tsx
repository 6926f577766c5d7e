import { Ban, Check, CircleHelp, Clock, Contrast, type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Verdict } from "@/lib/model/results";
import { VERDICT_LABELS } from "@/lib/model/stages";
import { Badge } from "./badge";
import { VERDICT_COLORS } from "./colors";

const ICONS: Record<Verdict, LucideIcon> = {
  pass: Check,
  partial: Contrast,
  fail: X,
  undecided: CircleHelp,
  pending: Clock,
  unmeasurable: Ban,
};

/** Children, such as a result's label, replace the verdict's name. */
export function VerdictBadge({ verdict, children }: { verdict: Verdict; children?: ReactNode }) {
  const Icon = ICONS[verdict];
  return (
    <Badge color={VERDICT_COLORS[verdict]}>
      <Icon aria-hidden strokeWidth={2.5} />
      {children ?? VERDICT_LABELS[verdict]}
    </Badge>
  );
}
