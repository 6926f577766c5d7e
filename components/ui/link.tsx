import NextLink from "next/link";
import type { ComponentProps } from "react";
import { Button, type ButtonProps } from "./button";
import { cn } from "./cn";

type LinkProps = ComponentProps<typeof NextLink>;

/** It does not prefetch, because a page has hundreds of links and each would cost a request. */
export function Link(props: LinkProps) {
  return <NextLink prefetch={false} {...props} />;
}

/** A link within prose or a list. */
export function TextLink({ className, ...props }: LinkProps) {
  const underline = "underline decoration-muted/50 underline-offset-2 hover:decoration-ink";
  return <Link className={cn("wrap-anywhere", underline, className)} {...props} />;
}

export function ButtonLink({ href, children, ...props }: ButtonProps & { href: string }) {
  return (
    <Button asChild {...props}>
      <Link href={href}>{children}</Link>
    </Button>
  );
}
