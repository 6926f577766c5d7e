import type { ComponentProps } from "react";

export function Checkbox({ children, ...props }: ComponentProps<"input">) {
  return (
    <label className="flex w-fit items-center gap-2">
      <input type="checkbox" className="size-4 accent-accent" {...props} />
      {children}
    </label>
  );
}
