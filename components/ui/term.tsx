"use client";

import type { ReactNode } from "react";
import { GLOSSARY, type TermName } from "@/lib/model/glossary";
import { Tooltip } from "./tooltip";

/** A term of art that explains itself. It is a button, so it cannot stand inside a link or another. */
export function Term({ name, children }: { name: TermName; children?: ReactNode }) {
  return (
    <Tooltip content={GLOSSARY[name]}>
      <button
        type="button"
        className="relative cursor-help rounded-xs underline decoration-muted/60 decoration-dotted underline-offset-3 [text-align:inherit] [text-transform:inherit]"
      >
        {children ?? name}
      </button>
    </Tooltip>
  );
}
