import type { ComponentProps } from "react";
import { cn } from "./cn";

// Phones zoom in on a control whose text is under 16px.
export const CONTROL_CLASSES = cn(
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-[1rem] text-ink sm:text-sm",
  "font-normal placeholder:text-muted focus-visible:-outline-offset-1",
  "disabled:opacity-60 aria-invalid:border-danger",
);

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input className={cn(CONTROL_CLASSES, "h-8", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return <textarea className={cn(CONTROL_CLASSES, "py-1.5", className)} {...props} />;
}
