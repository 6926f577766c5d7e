"use client";

import { Upload } from "lucide-react";
import { useHydrated } from "@/components/access/use-hydrated";
import { Button, type ButtonProps } from "@/components/ui/button";

interface FilePickerProps extends Pick<ButtonProps, "variant" | "disabled"> {
  label: string;
  multiple?: boolean;
  onPick(files: File[]): void;
}

export function FilePicker({ label, multiple, variant, disabled, onPick }: FilePickerProps) {
  const ready = useHydrated() && !disabled;
  return (
    <Button
      asChild
      variant={variant}
      className="relative cursor-pointer outline-accent outline-offset-2 has-disabled:opacity-50 has-focus-visible:outline-2"
    >
      <label>
        <Upload aria-hidden />
        {label}
        <input
          type="file"
          className="sr-only"
          multiple={multiple}
          disabled={!ready}
          onChange={({ target }) => {
            const files = [...(target.files ?? [])];
            // Otherwise choosing the same file again would go unnoticed.
            target.value = "";
            if (files.length > 0) onPick(files);
          }}
        />
      </label>
    </Button>
  );
}
