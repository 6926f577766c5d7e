import type { ComponentProps } from "react";
import { cn } from "./cn";
import { tint } from "./colors";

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
