import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

interface CardProps extends Omit<ComponentProps<"section">, "title"> {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

export function Card({ title, description, actions, className, children, ...props }: CardProps) {
  return (
    <section className={cn("min-w-0 rounded-lg border bg-surface p-4", className)} {...props}>
      {title && (
        <div className="mb-3 flex flex-wrap items-start justify-between gap-x-4 gap-y-2 last:mb-0">
          <div className="min-w-0 flex-1 basis-48">
            <h2 className="wrap-break-word font-semibold text-base">{title}</h2>
            {description && <p className="mt-0.5 text-muted">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      {children}
    </section>
  );
}
