import type { Dice } from "../dice";

export type Language = "en" | "de" | "es" | "fr" | "ja";

/** The ways in which people put one goal. Each `{slot}` is filled in by the journey. */
export type Wordings = Record<Language, string[]>;

/** One thing, in each language. */
export type Words = Record<Language, string>;

export type Slots = Record<string, string | number | Words>;

export interface Typist {
  language: Language;
  isHasty: boolean;
}

// biome-ignore format: a table
const OPENINGS: Wordings = {
  en: ["Quick one. ", "Hi! ", "Morning. ", "Sorry, new here. ", "One more thing. ", "This is for the audit. ", "Finance just pinged me. ", "OK. "],
  de: ["Kurze Frage. ", "Hallo! ", "Moin. ", "Noch etwas. "],
  es: ["Hola. ", "Una cosa rápida. ", "Buenas. ", "Otra cosa. "],
  fr: ["Bonjour. ", "Petite question. ", "Salut ! ", "Autre chose. "],
  ja: ["お疲れさまです。", "すみません、", "もう一点。", "急ぎで恐縮ですが、"],
};

// biome-ignore format: a table
const CLOSINGS: Wordings = {
  en: ["Thanks!", "Need it before standup.", "No rush.", "It's for Thursday's review.", "Cheers", "Short answer is fine."],
  de: ["Danke!", "Ist für das Meeting morgen.", "Eilt nicht."],
  es: ["¡Gracias!", "Es para la reunión de mañana.", "Sin prisa."],
  fr: ["Merci !", "C'est pour le comité de demain.", "Pas urgent."],
  ja: ["よろしくお願いします。", "明日の会議で使います。"],
};

function fill(wording: string, slots: Slots, language: Language): string {
  return wording.replace(/\{(\w+)\}/g, (_, slot: string) => {
    const value = slots[slot];
    if (value === undefined) throw new Error(`Nothing fills {${slot}} in "${wording}".`);
    return typeof value === "object" ? value[language] : String(value);
  });
}

/** One of the wordings, as this person would type it. */
export function typeAsk(wordings: Wordings, slots: Slots, typist: Typist, dice: Dice): string {
  const { language, isHasty } = typist;
  const ask = fill(dice.pick(wordings[language]), slots, language);
  if (isHasty) return ask.toLowerCase().replace(/^¿|\s*[.?。？]$/g, "");

  const opening = dice.chance(0.2) ? dice.pick(OPENINGS[language]) : "";
  const hasClosing = /[.?。？]$/.test(ask) && dice.chance(0.2);
  return `${opening}${ask}${hasClosing ? ` ${dice.pick(CLOSINGS[language])}` : ""}`;
}
