import Link from "next/link";
import type { ComponentProps } from "react";
import { cn } from "./cn";

/** A link within prose or a list. */
export function TextLink({ className, ...props }: ComponentProps<typeof Link>) {
  return (
    <Link
      prefetch={false}
      className={cn(
        "wrap-anywhere underline decoration-muted/50 underline-offset-2 hover:decoration-ink",
        className,
      )}
      {...props}
    />
  );
}
