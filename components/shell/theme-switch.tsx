"use client";

import { Check, Monitor, Moon, Sun } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import { MENU_ITEM_CLASSES } from "@/components/ui/menu";
import { parseTheme, THEME_COOKIE, THEMES } from "./theme";

const CHOICES = {
  system: { label: "System theme", Icon: Monitor },
  light: { label: "Light", Icon: Sun },
  dark: { label: "Dark", Icon: Moon },
};

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** Stands in a menu, so it is only ever rendered in the browser. */
export function ThemeSwitch() {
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
