import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";

interface StatProps {
  label: ReactNode;
  figure: ReactNode;
  /** What the figure is a share of. */
  basis: ReactNode;
  /** Greys the figure. */
  tentative?: boolean;
  /** Sits at the foot, so that the bars of neighbours line up. */
  children?: ReactNode;
}

export function Stat({ label, figure, basis, tentative, children }: StatProps) {
  return (
    <Card className="flex flex-col">
      <h2 className="font-medium text-muted">{label}</h2>
      <p className={cn("mt-1 font-semibold text-4xl tracking-tight", tentative && "text-muted")}>
        {figure}
      </p>
      <p className="mt-1 text-muted">{basis}</p>
      {children && <div className="mt-auto flex flex-col gap-2 pt-4">{children}</div>}
    </Card>
  );
}
