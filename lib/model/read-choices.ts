import {
  DATE_ORDERS,
  MAPPABLE_FIELDS,
  type ReadChoice,
  type ReadSettings,
  STATUS_MEANINGS,
} from "./intake";

type Setting = Pick<ReadChoice, "setting" | "name">;

export const isSameSetting = (a: Setting, b: Setting) =>
  a.setting === b.setting && a.name === b.name;

export function choicesIn(settings: ReadSettings): ReadChoice[] {
  const named = (["mapping", "statusWords"] as const).flatMap((setting) =>
    Object.entries(settings[setting]).map(([name, value]) => ({ setting, name, value })),
  );
  const single = (["dateOrder", "fileTimeZone"] as const).flatMap((setting) =>
    settings[setting] === null ? [] : { setting, name: "", value: settings[setting] },
  );
  return [...named, ...single];
}

export function chosenValue(settings: ReadSettings, wanted: Setting): string | null {
  return choicesIn(settings).find((choice) => isSameSetting(choice, wanted))?.value ?? null;
}

function withChoice<Settings extends ReadSettings>(
  settings: Settings,
  { setting, name, value }: ReadChoice,
): Settings {
  if (setting === "dateOrder" || setting === "fileTimeZone")
    return { ...settings, [setting]: value };
  const entries = Object.entries({ ...settings[setting], [name]: value });
  return {
    ...settings,
    [setting]: Object.fromEntries(entries.filter(([, each]) => each !== null)),
  };
}

/** The values are not checked: `readSettingsSchema` does that before any is used. */
export function withChoices<Settings extends ReadSettings>(
  settings: Settings,
  choices: readonly ReadChoice[],
): Settings {
  return choices.reduce(withChoice, settings);
}

/** What is set, and to what, in the words of the Import screen. */
export function describeChoice({ setting, name, value }: ReadChoice): [what: string, how: string] {
  const label = (labels: Record<string, string>, key: string | null) => labels[key ?? ""] ?? "";
  switch (setting) {
    case "mapping":
      return [label(MAPPABLE_FIELDS, name), `is taken from ${value}`];
    case "statusWords":
      return [`The status “${name}”`, `means ${label(STATUS_MEANINGS, value).toLowerCase()}`];
    case "dateOrder":
      return ["Dates such as 03/11", `are ${label(DATE_ORDERS, value).toLowerCase()}`];
    case "fileTimeZone":
      return ["Times without a zone", `in files are in ${value}`];
  }
}
