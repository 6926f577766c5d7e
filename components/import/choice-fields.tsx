import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Options, Select } from "@/components/ui/input";
import {
  DATE_ORDERS,
  MAPPABLE_FIELDS,
  type ReadChoice,
  type ReadSettings,
  STATUS_MEANINGS,
} from "@/lib/model/intake";
import { chosenValue } from "@/lib/model/read-choices";
import type { Preview } from "@/lib/readers/preview";
import { distinct } from "@/lib/util/collections";
import { truncate } from "@/lib/util/text";

export interface Choosing {
  preview: Preview;
  settings: ReadSettings;
  timeZones: readonly string[];
  onChoose(choice: ReadChoice): void;
}

interface ChoiceFieldProps extends Pick<ReadChoice, "setting"> {
  choosing: Choosing;
  name?: string;
  label: string;
  hint?: string;
  children: ReactNode;
}

function ChoiceField({ choosing, setting, name = "", label, hint, children }: ChoiceFieldProps) {
  return (
    <Field label={<span className="wrap-anywhere">{label}</span>} hint={hint}>
      <Select
        value={chosenValue(choosing.settings, { setting, name }) ?? ""}
        onChange={({ target }) => choosing.onChoose({ setting, name, value: target.value || null })}
      >
        {children}
      </Select>
    </Field>
  );
}

function PathOptions({ choosing, field }: { choosing: Choosing; field: string }) {
  const { fields } = choosing.preview;
  const chosen = chosenValue(choosing.settings, { setting: "mapping", name: field });
  return (
    <>
      {chosen && !fields.some(([path]) => path === chosen) && (
        <option value={chosen}>{chosen} (not in this file)</option>
      )}
      {fields.map(([path, example]) => (
        <option key={path} value={path}>
          {path}: {truncate(example, 30)}
        </option>
      ))}
    </>
  );
}

function ZoneField({
  choosing,
  label,
  hint,
}: Pick<ChoiceFieldProps, "choosing" | "label" | "hint">) {
  const chosen = choosing.settings.fileTimeZone;
  return (
    <ChoiceField choosing={choosing} setting="fileTimeZone" label={label} hint={hint}>
      {chosen === null && <option value="">Automatic</option>}
      {distinct([...choosing.timeZones, chosen ?? "UTC"]).map((zone) => (
        <option key={zone}>{zone}</option>
      ))}
    </ChoiceField>
  );
}

const MEANINGS: Record<string, string> = STATUS_MEANINGS;

function StatusFields({ choosing, areKnown }: { choosing: Choosing; areKnown: boolean }) {
  const words = choosing.preview.statusWords.filter(({ usual }) => (usual !== null) === areKnown);
  return words.map(({ word, usual }) => (
    <ChoiceField
      key={word}
      choosing={choosing}
      setting="statusWords"
      name={word}
      label={
        usual
          ? `Status “${truncate(word, 40)}”`
          : `What does the status “${truncate(word, 40)}” mean?`
      }
    >
      <Options
        labels={{
          "": usual ? `${MEANINGS[usual] ?? usual} (automatic)` : "No status",
          ...STATUS_MEANINGS,
        }}
      />
    </ChoiceField>
  ));
}

/** What the file leaves open, and only a person can say. */
export function Questions({ choosing }: { choosing: Choosing }) {
  const { asksTime, asksZone, statusWords } = choosing.preview;
  if (!asksTime && !asksZone && statusWords.every(({ usual }) => usual !== null)) return null;
  return (
    <div className="grid gap-3 rounded-lg border p-3 sm:grid-cols-2 lg:grid-cols-3">
      {asksTime && (
        <ChoiceField
          choosing={choosing}
          setting="mapping"
          name="timestamp"
          label="Which field holds the time?"
          hint="No field has a usual name for it."
        >
          <option value="">None of them</option>
          <PathOptions choosing={choosing} field="timestamp" />
        </ChoiceField>
      )}
      {asksZone && (
        <ZoneField
          choosing={choosing}
          label="Which zone are its times in?"
          hint="The file does not say. Servers often log in UTC."
        />
      )}
      <StatusFields choosing={choosing} areKnown={false} />
    </div>
  );
}

export function MappingFields({ choosing }: { choosing: Choosing }) {
  return (
    <div className="grid grid-cols-2 items-end gap-3 md:grid-cols-4">
      {Object.entries(MAPPABLE_FIELDS).map(([field, label]) => (
        <ChoiceField key={field} choosing={choosing} setting="mapping" name={field} label={label}>
          <option value="">Automatic</option>
          <PathOptions choosing={choosing} field={field} />
        </ChoiceField>
      ))}
      <ChoiceField choosing={choosing} setting="dateOrder" label="Dates such as 03/11">
        <Options labels={{ "": "Automatic", ...DATE_ORDERS }} />
      </ChoiceField>
      {!choosing.preview.asksZone && (
        <ZoneField choosing={choosing} label="Zone, if none is named" />
      )}
      <StatusFields choosing={choosing} areKnown />
    </div>
  );
}
