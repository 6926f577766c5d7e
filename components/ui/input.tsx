import type { ComponentProps } from "react";
import { cn } from "./cn";

// Phones zoom in on a control whose text is under 16px.
const CONTROL_CLASSES = cn(
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-[1rem] text-ink sm:text-sm",
  "font-normal placeholder:text-muted focus-visible:-outline-offset-1",
  "disabled:opacity-60",
);

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input className={cn(CONTROL_CLASSES, "h-8", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return <textarea className={cn(CONTROL_CLASSES, "py-1.5", className)} {...props} />;
}

/** The browser's own, with `<option>` children. */
export function Select({ className, ...props }: ComponentProps<"select">) {
  return <select className={cn(CONTROL_CLASSES, "h-8 px-2", className)} {...props} />;
}

/** The options of a `Select`, from each value to its label. */
export function Options({ labels }: { labels: Record<string, string> }) {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

export function Checkbox({ children, ...props }: ComponentProps<"input">) {
  return (
    <label className="flex w-fit items-center gap-2">
      <input type="checkbox" className="size-4 accent-accent" {...props} />
      {children}
    </label>
  );
}
