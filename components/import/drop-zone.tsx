"use client";

import { type DragEvent, useState } from "react";
import { cn } from "@/components/ui/cn";
import { FilePicker } from "./file-picker";

export function DropZone({ onPick }: { onPick(files: File[]): void }) {
  const [hovered, setHovered] = useState(false);

  function hover(event: DragEvent): void {
    event.preventDefault();
    setHovered(true);
  }

  function drop(event: DragEvent): void {
    event.preventDefault();
    setHovered(false);
    if (event.dataTransfer.files.length > 0) onPick([...event.dataTransfer.files]);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button inside does the same by keyboard.
    <div
      onDragOver={hover}
      onDragLeave={() => setHovered(false)}
      onDrop={drop}
      className={cn(
        "flex flex-col items-center gap-2 rounded-lg border border-line-strong border-dashed px-4 py-8",
        hovered && "border-accent bg-accent-soft",
      )}
    >
      <FilePicker label="Choose trace files" variant="primary" multiple onPick={onPick} />
      <p className="text-muted">or drop them here</p>
    </div>
  );
}
