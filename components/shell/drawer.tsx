"use client";

import { Menu, X } from "lucide-react";
import { usePathname } from "next/navigation";
import { Dialog } from "radix-ui";
import { type MouseEvent, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";

/** The sidebar on a narrow screen. It stays open, showing progress, until the next page is there. */
export function Drawer({ children }: { children: ReactNode }) {
  return <DrawerOfPage key={usePathname()}>{children}</DrawerOfPage>;
}

function DrawerOfPage({ children }: { children: ReactNode }) {
  const [open, setOpen] = useState(false);

  function closeIfStaying({ target }: MouseEvent) {
    const link = target instanceof Element ? target.closest("a") : null;
    if (link?.pathname === window.location.pathname) setOpen(false);
  }

  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger asChild>
        <Button
          variant="ghost"
          size="icon"
          aria-label="Open menu"
          className="size-10 [&_svg]:size-5"
        >
          <Menu aria-hidden />
        </Button>
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-black/40" />
        <Dialog.Content
          aria-describedby={undefined}
          onClick={closeIfStaying}
          className="fixed inset-y-0 left-0 z-40 flex w-64 flex-col border-r bg-canvas"
        >
          <Dialog.Title className="sr-only">Menu</Dialog.Title>
          {children}
          <Dialog.Close asChild>
            <Button size="icon" aria-label="Close menu" className="absolute top-2 -right-11 size-9">
              <X aria-hidden />
            </Button>
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
