"use client";

import { Tooltip as Primitive } from "radix-ui";
import { type ReactElement, type ReactNode, useState } from "react";

interface TooltipProps {
  content: ReactNode;
  /** One focusable element. */
  children: ReactElement;
}

export function Tooltip({ content, children }: TooltipProps) {
  const [open, setOpen] = useState(false);
  return (
    <Primitive.Provider delayDuration={200}>
      <Primitive.Root open={open} onOpenChange={setOpen}>
        {/* A finger cannot hover, and the tap's own click would close it at once. */}
        <Primitive.Trigger asChild onTouchEnd={() => setTimeout(() => setOpen(true), 100)}>
          {children}
        </Primitive.Trigger>
        <Primitive.Portal>
          <Primitive.Content
            sideOffset={6}
            collisionPadding={8}
            className="floating wrap-break-word max-w-72 px-2.5 py-1.5 text-xs leading-relaxed"
          >
            {content}
          </Primitive.Content>
        </Primitive.Portal>
      </Primitive.Root>
    </Primitive.Provider>
  );
}
