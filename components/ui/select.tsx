import type { ComponentProps } from "react";
import { cn } from "./cn";
import { CONTROL_CLASSES } from "./input";

/** The browser's own, with `<option>` children. */
export function Select({ className, ...props }: ComponentProps<"select">) {
  return <select className={cn(CONTROL_CLASSES, "h-8 px-2", className)} {...props} />;
}
