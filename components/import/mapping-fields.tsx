import { Field } from "@/components/ui/field";
import { Options } from "@/components/ui/options";
import { Select } from "@/components/ui/select";
import type { Preview } from "@/lib/formats/preview";
import {
  DATE_ORDERS,
  type DateOrder,
  MAPPABLE_FIELDS,
  type ReadSettings,
} from "@/lib/model/intake";
import { truncate } from "@/lib/model/text";

interface MappingFieldsProps {
  settings: ReadSettings;
  fields: Preview["fields"];
  onChange(settings: ReadSettings): void;
}

export function MappingFields({ settings, fields, onChange }: MappingFieldsProps) {
  const mapping: Record<string, string> = settings.mapping;

  function choose(field: string, path: string): void {
    const chosen = Object.entries({ ...mapping, [field]: path }).filter(([, each]) => each !== "");
    onChange({ ...settings, mapping: Object.fromEntries(chosen) });
  }

  return (
    <div className="grid grid-cols-2 gap-3 md:grid-cols-4">
      {Object.entries(MAPPABLE_FIELDS).map(([field, label]) => {
        const chosen = mapping[field] ?? "";
        return (
          <Field key={field} label={label}>
            <Select value={chosen} onChange={({ target }) => choose(field, target.value)}>
              <option value="">Automatic</option>
              {chosen && !fields.some(([path]) => path === chosen) && (
                <option value={chosen}>{chosen} (not in this file)</option>
              )}
              {fields.map(([path, example]) => (
                <option key={path} value={path}>
                  {path}: {truncate(example, 30)}
                </option>
              ))}
            </Select>
          </Field>
        );
      })}
      <Field label="Dates such as 03/11">
        <Select
          value={settings.dateOrder ?? ""}
          onChange={({ target }) =>
            onChange({ ...settings, dateOrder: (target.value as DateOrder) || null })
          }
        >
          <Options labels={{ "": "Automatic", ...DATE_ORDERS }} />
        </Select>
      </Field>
    </div>
  );
}
