import { useEffect, useEffectEvent } from "react";

/** By key: a digit, a lower-case letter, or a name such as "Escape". */
export type KeyBindings = Record<string, (() => void) | undefined>;

function isWithin(event: KeyboardEvent, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

/** Digits go by place, since a layout such as AZERTY makes other characters of them. */
function nameOf({ key, code }: KeyboardEvent): string {
  const [, digit] = /^Digit(\d)$/.exec(code) ?? [];
  return digit ?? (key.length === 1 ? key.toLowerCase() : key);
}

function isMeantForUs(event: KeyboardEvent): boolean {
  // A key held down must not label conversations that nobody has read.
  if (event.repeat || event.ctrlKey || event.metaKey || event.defaultPrevented) return false;
  if (isWithin(event, "textarea, select, input:not([type=checkbox])")) return false;
  if (isWithin(event, "[role=dialog], [role=menu]")) return false;
  return !event.altKey && !(event.key === "Enter" && isWithin(event, "a, button, summary"));
}

/** Single keys, for the whole page, except while the user types or a dialog is open. */
export function useKeys(bindings: KeyBindings): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const action = bindings[nameOf(event)];
    if (!action || !isMeantForUs(event)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, []);
}
