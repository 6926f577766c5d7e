import { createHash } from "node:crypto";
import { sum } from "@/lib/model/collections";
import { isJsonObject, type Json, type JsonObject } from "@/lib/model/json";

function passesLuhn(text: string): boolean {
  const digits = [...text.replace(/\D/g, "")].reverse().map(Number);
  const doubled = digits.map((digit, place) =>
    place % 2 === 1 ? digit * 2 - (digit > 4 ? 9 : 0) : digit,
  );
  return sum(doubled) % 10 === 0;
}

/** Only what has a form of its own. A name or a street has none. */
const PERSONAL: { kind: string; pattern: RegExp; holds?: (text: string) => boolean }[] = [
  {
    kind: "email",
    pattern: /(?<![\w.+-])(?<!\\(?=[nrt]))[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b/gi,
  },
  { kind: "iban", pattern: /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b/g },
  { kind: "card", pattern: /(?<![\w.-])[3-6]\d{3}(?:[ -]?\d){9,15}(?![\w-])/g, holds: passesLuhn },
  { kind: "ssn", pattern: /(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])/g },
  {
    kind: "phone",
    pattern: /(?<![\w+])(?:\+\d(?:[ ().-]{0,2}\d){7,14}|\(?\d{3}\)?[ .-]\d{3}[.-]\d{4})(?![\w-])/g,
  },
  {
    kind: "ip",
    pattern:
      /(?<![\w.])(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d)(?!\.?\w)/g,
  },
];

/** One value has one stand-in, so that an ask can still be matched with its answer. Short, so that many share it. */
function standIn(kind: string, text: string): string {
  return `[${kind}-${createHash("sha256").update(text.toLowerCase()).digest("hex").slice(0, 4)}]`;
}

export function maskPersonalText(text: string): string {
  return PERSONAL.reduce(
    (masked, { kind, pattern, holds = () => true }) =>
      masked.replace(pattern, (found) => (holds(found) ? standIn(kind, found) : found)),
    text,
  );
}

export function maskPersonal(value: Json): Json {
  if (typeof value === "string") return maskPersonalText(value);
  if (Array.isArray(value)) return value.map(maskPersonal);
  return isJsonObject(value) ? maskPersonalIn(value) : value;
}

export function maskPersonalIn(object: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(object).map(([key, value]) => [maskPersonalText(key), maskPersonal(value)]),
  );
}
