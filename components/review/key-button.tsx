import type { ReactNode } from "react";
import { Button, type ButtonProps } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";

export function Key({ children }: { children: ReactNode }) {
  return (
    <kbd className="inline-flex h-5 min-w-5 items-center justify-center rounded border bg-subtle px-1 font-medium font-sans text-muted text-xs">
      {children}
    </kbd>
  );
}

/** A button that shows the key which does the same. */
export function KeyButton({
  shortcut,
  className,
  children,
  ...props
}: ButtonProps & { shortcut: string }) {
  return (
    <Button
      aria-keyshortcuts={shortcut}
      className={cn("justify-start px-1.5", className)}
      {...props}
    >
      <span aria-hidden className="flex">
        <Key>{shortcut}</Key>
      </span>
      {children}
    </Button>
  );
}
