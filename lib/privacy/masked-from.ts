import { isJsonObject, type Json } from "@/lib/util/json";
import { MASK } from "./marks";
import { Masker } from "./masker";

const STAND_IN = /\[(email|iban|card|ssn|phone|ip)-[\da-f]{6}\]/g;

/** Gives stand-ins without their digits, which takes no key. */
const byKind = new Masker({
  standIns: { personal: (kind) => `[${kind}]`, secret: () => MASK },
  maskPersonal: true,
  fields: [],
});

/** Whether `masked` is what a project's settings may have made of `clear`. */
export function isMaskedFrom(masked: Json, clear: Json): boolean {
  if (masked === clear || masked === MASK) return true;
  if (typeof masked === "string" && typeof clear !== "object") {
    const withoutDigits = masked.replace(STAND_IN, "[$1]");
    return withoutDigits !== masked && withoutDigits === byKind.text(String(clear));
  }
  if (Array.isArray(masked) && Array.isArray(clear)) {
    return (
      masked.length === clear.length &&
      masked.every((item, at) => isMaskedFrom(item, clear[at] ?? null))
    );
  }
  if (!isJsonObject(masked) || !isJsonObject(clear)) return false;
  const entries = Object.entries(masked);
  const clearEntries = Object.entries(clear);
  return (
    entries.length === clearEntries.length &&
    entries.every(([key, value], at) =>
      Object.hasOwn(clear, key)
        ? isMaskedFrom(value, clear[key] ?? null)
        : isMaskedFrom([key, value], clearEntries[at] ?? null),
    )
  );
}
