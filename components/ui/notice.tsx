import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";

const TONES = {
  info: { Icon: Info, classes: "border-accent/20 bg-accent/5 text-accent" },
  success: { Icon: CircleCheck, classes: "border-success/25 bg-success/5 text-success" },
  warning: { Icon: TriangleAlert, classes: "border-warning/30 bg-warning/5 text-warning" },
  danger: { Icon: CircleAlert, classes: "border-danger/25 bg-danger/5 text-danger" },
};

interface NoticeProps {
  tone?: keyof typeof TONES;
  className?: string;
  children: ReactNode;
}

export function Notice({ tone = "info", className, children }: NoticeProps) {
  const { Icon, classes } = TONES[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={cn("flex gap-2 rounded-lg border px-3 py-2", classes, className)}
    >
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
      <div className="wrap-break-word min-w-0 flex-1 text-ink">{children}</div>
    </div>
  );
}
