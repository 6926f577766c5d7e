import { Ban, Check, CircleHelp, Clock, Contrast, type LucideIcon, X } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import type { Likely } from "@/lib/model/estimate";
import { LIKELY_LABELS } from "@/lib/model/estimate";
import type { Stage, Verdict } from "@/lib/model/results";
import { STAGE_LABELS, STAGE_QUESTIONS, VERDICT_LABELS } from "@/lib/model/stages";
import { cn } from "./cn";
import { LIKELY_COLORS, STAGE_COLORS, tint, VERDICT_COLORS } from "./colors";

const TONES = {
  neutral: "var(--color-muted)",
  accent: "var(--color-accent)",
  success: "var(--color-success)",
  warning: "var(--color-warning)",
  danger: "var(--color-danger)",
};

interface BadgeProps extends ComponentProps<"span"> {
  tone?: keyof typeof TONES;
  /** A CSS colour, in place of the tone's. */
  color?: string;
}

export function Badge({ tone = "neutral", color = TONES[tone], className, ...props }: BadgeProps) {
  return (
    <span
      className={cn(
        "inline-flex h-5 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium text-xs",
        "[&_svg]:size-3 [&_svg]:shrink-0",
        className,
      )}
      style={{ color, backgroundColor: tint(color, 0.1) }}
      {...props}
    />
  );
}

export function StageBadge({ stage }: { stage: Stage }) {
  return (
    <Badge color={STAGE_COLORS[stage]} title={STAGE_QUESTIONS[stage]}>
      <span aria-hidden className="size-1.5 rounded-xs bg-current" />
      {STAGE_LABELS[stage]}
    </Badge>
  );
}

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

/** Hollow and dashed, so that an estimate is never taken for a verdict. */
export function LikelyBadge({ likely }: { likely: Likely }) {
  return (
    <Badge className="border border-current border-dashed" style={{ color: LIKELY_COLORS[likely] }}>
      {LIKELY_LABELS[likely]}
    </Badge>
  );
}
