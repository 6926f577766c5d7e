import { LoaderCircle } from "lucide-react";
import { cn } from "./cn";

export function Spinner({ className }: { className?: string }) {
  return (
    <LoaderCircle
      aria-hidden
      className={cn("size-3.5 shrink-0 text-muted motion-safe:animate-spin", className)}
    />
  );
}
