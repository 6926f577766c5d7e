import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "./link";

interface PageHeaderProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** The screen one level up. */
  back?: { label: string; href: string };
}

/** The layout spaces a page's top-level children, so neither this nor they need a margin. */
export function PageHeader({ title, description, actions, back }: PageHeaderProps) {
  return (
    <header className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2">
      {back && (
        <div className="flex basis-full">
          <Link href={back.href} className="flex items-center gap-1 text-muted hover:text-ink">
            <ArrowLeft aria-hidden className="size-3.5" />
            {back.label}
          </Link>
        </div>
      )}
      <div className="min-w-0 flex-1 basis-64">
        <h1 className="wrap-break-word font-semibold text-xl tracking-tight">{title}</h1>
        {description && <p className="mt-0.5 max-w-3xl text-muted">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2 max-sm:w-full">{actions}</div>}
    </header>
  );
}
