import type { ReactNode } from "react";

/** The sentence with which a screen answers its reader's question. */
export function Answer({ children }: { children: ReactNode }) {
  return (
    <p className="wrap-break-word max-w-5xl text-pretty text-[1.0625rem] leading-7 [&_a]:font-semibold [&_a]:underline [&_a]:decoration-line-strong [&_a]:underline-offset-4 [&_a]:hover:decoration-ink">
      {children}
    </p>
  );
}
