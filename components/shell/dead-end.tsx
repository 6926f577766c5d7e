import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface DeadEndProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
  actions: ReactNode;
}

/** Stands in place of a page that is missing or failed, and offers the way on. */
export function DeadEnd({ icon: Icon, title, children, actions }: DeadEndProps) {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-[18vh] text-center">
      <Icon aria-hidden className="mb-3 size-6 text-muted" />
      <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
      <p className="mt-1.5 text-muted">{children}</p>
      <div className="mt-5 flex flex-wrap justify-center gap-2">{actions}</div>
    </div>
  );
}
