"use client";

import { Check, CircleUser, LogOut, Monitor, Moon, Sun } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import { leave } from "@/components/access/enter";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { MENU_ITEM_CLASSES, Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { parseTheme, THEME_COOKIE, THEMES } from "./theme";

const CHOICES = {
  system: { label: "System theme", Icon: Monitor },
  light: { label: "Light", Icon: Sun },
  dark: { label: "Dark", Icon: Moon },
};

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** Stands in a menu, so it is only ever rendered in the browser. */
function ThemeSwitch() {
  const [theme, setTheme] = useState(() => parseTheme(document.documentElement.dataset.theme));

  function choose(value: string) {
    setTheme(parseTheme(value));
    document.documentElement.dataset.theme = value;
    // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing over plain HTTP.
    document.cookie = `${THEME_COOKIE}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  }

  return (
    <DropdownMenu.RadioGroup aria-label="Theme" value={theme} onValueChange={choose}>
      {THEMES.map((value) => {
        const { label, Icon } = CHOICES[value];
        return (
          <DropdownMenu.RadioItem key={value} value={value} className={MENU_ITEM_CLASSES}>
            <Icon aria-hidden />
            {label}
            <DropdownMenu.ItemIndicator className="ml-auto">
              <Check aria-hidden />
            </DropdownMenu.ItemIndicator>
          </DropdownMenu.RadioItem>
        );
      })}
    </DropdownMenu.RadioGroup>
  );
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
