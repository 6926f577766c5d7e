"use client";

import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./cn";

interface DialogProps {
  title: string;
  description?: ReactNode;
  /** The button that opens it. Or leave this out, and control it with `open`. */
  trigger?: ReactElement;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  className?: string;
  children: ReactNode;
}

export function Dialog({
  title,
  description,
  trigger,
  className,
  children,
  ...state
}: DialogProps) {
  return (
    <Primitive.Root {...state}>
      {trigger && <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>}
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 grid items-start justify-items-center overflow-y-auto bg-black/40 p-4 sm:pt-[10vh]">
          <Primitive.Content
            className={cn("floating relative w-full min-w-0 max-w-md p-5", className)}
            {...(description ? {} : { "aria-describedby": undefined })}
          >
            <Primitive.Title className="wrap-break-word pr-8 font-semibold text-base">
              {title}
            </Primitive.Title>
            {description && (
              <Primitive.Description className="mt-1 text-muted">
                {description}
              </Primitive.Description>
            )}
            <div className="mt-4">{children}</div>
            <Primitive.Close asChild>
              <Button
                variant="ghost"
                size="icon"
                aria-label="Close"
                className="absolute top-4 right-4"
              >
                <X aria-hidden />
              </Button>
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** Makes its child, a button, close the dialog. */
export function DialogClose({ children }: { children: ReactElement }) {
  return <Primitive.Close asChild>{children}</Primitive.Close>;
}
