"use client";

import copy from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { Button, type ButtonProps } from "./button";

const CONFIRMATION_MS = 2000;

interface CopyButtonProps extends Pick<ButtonProps, "variant" | "size" | "className"> {
  /** A function, for text that is fetched only when it is wanted. */
  text: string | (() => Promise<string>);
  label?: string;
}

export function CopyButton({ text, label = "Copy", size = "sm", ...props }: CopyButtonProps) {
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copyText(): Promise<void> {
    // navigator.clipboard alone would not do: it is missing on a dashboard served over plain HTTP.
    setCopied(await copy(typeof text === "string" ? text : await text()));
  }

  return (
    <Button size={size} onClick={copyText} {...props}>
      {copied ? <Check aria-hidden /> : <Copy aria-hidden />}
      <span aria-live="polite" className={size === "icon" ? "sr-only" : undefined}>
        {copied ? "Copied" : label}
      </span>
    </Button>
  );
}
