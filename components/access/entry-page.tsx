import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";
import { ButtonLink } from "@/components/ui/link";

interface EntryPageProps {
  title: string;
  description?: ReactNode;
  footer?: ReactNode;
  /** A form, which is drawn on a card. */
  children?: ReactNode;
}

/** The frame of a page that stands outside any project. */
export function EntryPage({ title, description, footer, children }: EntryPageProps) {
  return (
    <main className="mx-auto flex w-full max-w-sm flex-col gap-6 px-4 pt-[14vh] pb-12">
      <header className="flex flex-col items-center text-center">
        <Logo className="size-9" />
        <h1 className="mt-5 font-semibold text-xl tracking-tight">{title}</h1>
        {description && <p className="wrap-anywhere mt-1 text-balance text-muted">{description}</p>}
      </header>
      {children && <div className="rounded-xl border bg-surface p-6 shadow-xs">{children}</div>}
      {footer && <div className="text-balance text-center text-muted">{footer}</div>}
    </main>
  );
}

export function BackLink() {
  return (
    <ButtonLink href="/" variant="ghost">
      <ArrowLeft aria-hidden />
      Back to Valueloop
    </ButtonLink>
  );
}
