"use client";

import { useHydrated } from "@/components/access/use-hydrated";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { MAX_NAME_LENGTH } from "@/lib/model/account-limits";
import { matchTimeZone } from "@/lib/util/time-zone";

interface ProjectFieldsProps {
  timeZones: string[];
  /** Left out for a new project, which starts in the browser's time zone. */
  project?: { name: string; timeZone: string };
  disabled?: boolean;
}

function browserTimeZone(timeZones: string[]): string | null {
  return matchTimeZone(timeZones, Intl.DateTimeFormat().resolvedOptions().timeZone);
}

export function ProjectFields({ timeZones, project, disabled }: ProjectFieldsProps) {
  const hydrated = useHydrated();
  const timeZone = project?.timeZone ?? (hydrated ? browserTimeZone(timeZones) : null) ?? "UTC";
  return (
    <>
      <Field label="Name">
        <Input
          name="name"
          defaultValue={project?.name}
          placeholder="Catalog server"
          maxLength={MAX_NAME_LENGTH}
          autoComplete="off"
          autoFocus={!project}
          disabled={disabled}
          required
        />
      </Field>
      <Field label="Time zone" hint="Days begin, and times are shown, in this zone.">
        <Select key={timeZone} name="timeZone" defaultValue={timeZone} disabled={disabled}>
          {timeZones.map((zone) => (
            <option key={zone} value={zone}>
              {zone.replaceAll("_", " ")}
            </option>
          ))}
        </Select>
      </Field>
    </>
  );
}
