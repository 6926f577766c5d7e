"use client";

import { CircleUser, LogOut } from "lucide-react";
import Link from "next/link";
import { signOut } from "next-auth/react";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { ThemeSwitch } from "./theme-switch";

/** next-auth would redirect to its configured origin, which need not be the one in use. */
async function leave() {
  await signOut({ redirect: false });
  window.location.assign("/sign-in");
}

export function UserMenu({ email }: { email: string }) {
  const trigger = (
    <Button
      variant="ghost"
      aria-label={`Signed in as ${email}`}
      className="h-9 w-full justify-start gap-2 px-1.5 font-normal"
    >
      <span className="grid size-5 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-[0.625rem] text-accent uppercase">
        {Array.from(email)[0]}
      </span>
      <span className="truncate">{email}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem asChild>
        <Link href="/account">
          <CircleUser aria-hidden />
          Account
        </Link>
      </MenuItem>
      <MenuSeparator />
      <ThemeSwitch />
      <MenuSeparator />
      <MenuItem onSelect={leave}>
        <LogOut aria-hidden />
        Sign out
      </MenuItem>
    </Menu>
  );
}
