import type { Wordings } from "./wordings";

export const tagTable: Wordings = {
  en: [
    "Tag the {table} table as {tag}",
    "Add the tag {tag} to {table}",
    "Can you mark {table} as {tag}?",
    "{table} should have the {tag} label.",
    "We agreed in the review that {table} is {tag}, please record that.",
    "Put {tag} on {table}.",
  ],
  de: ["Markiere {table} bitte mit {tag}.", "{table} braucht noch das Tag {tag}."],
  es: ["Ponle la etiqueta {tag} a {table}.", "Marca {table} como {tag}."],
  fr: ["Ajoute le tag {tag} à {table}.", "Tu peux marquer {table} comme {tag} ?"],
  ja: ["{table} に {tag} タグを付けてください。"],
};

export const setOwner: Wordings = {
  en: [
    "Change the owner of {table} to {team}.",
    "{table} belongs to {team} now, can you update it?",
    "Hand {table} over to {team}.",
    "After the reorg {team} has {table}. Fix the catalogue please.",
    "Set {team} as owner on {table}",
  ],
  de: ["Trag {team} als Owner von {table} ein."],
  es: ["Asigna {table} al equipo {team}."],
  fr: ["Passe {table} à l'équipe {team}."],
  ja: ["{table} のオーナーを {team} に変更して。"],
};

export const describeAndTag: Wordings = {
  en: [
    'Set the description of {table} to "{text}" and tag it {tag}.',
    '{table}: description "{text}", plus the {tag} tag.',
    'Document {table} as "{text}". Also mark it {tag}.',
  ],
  de: ['Beschreibung von {table} auf "{text}" setzen und mit {tag} taggen.'],
  es: ['Pon "{text}" como descripción de {table} y etiquétala {tag}.'],
  fr: ['Mets "{text}" en description de {table} et ajoute le tag {tag}.'],
  ja: ["{table} の説明を「{text}」にして、{tag} タグも付けて。"],
};

export const createTerm: Wordings = {
  en: [
    "Create a glossary term for {term}",
    'Create a new glossary term called "{term}"',
    "We keep arguing about {term}, it needs a glossary entry.",
    "Add a new term to the glossary: {term}.",
    "Can you get {term} into the glossary?",
  ],
  de: ["Leg einen Glossareintrag für {term} an."],
  es: ["Añade {term} al glosario."],
  fr: ["Crée une entrée de glossaire pour {term}."],
  ja: ["用語集に {term} を追加してください。"],
};

export const removeTag: Wordings = {
  en: [
    "Take the certified tag off {table}.",
    "{table} failed its checks, so it shouldn't say certified any more.",
    "Uncertify {table}",
  ],
  de: ["Nimm das Tag certified von {table} weg."],
  es: ["Quítale la etiqueta certified a {table}."],
  fr: ["Retire le tag certified de {table}."],
  ja: ["{table} から certified タグを外して。"],
};
