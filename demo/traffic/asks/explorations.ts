import type { Wordings } from "./wordings";

export const countByHand: Wordings = {
  en: [
    "How many tables does each schema have?",
    "Count our tables by owner",
    "Which team owns the most tables?",
    "How big is the catalogue these days, in tables?",
    "I need table totals per schema for a slide.",
  ],
  de: ["Wie viele Tabellen hat jedes Schema?"],
  es: ["¿Cuántas tablas tiene cada equipo?"],
  fr: ["Combien de tables par schéma ?"],
  ja: ["スキーマごとのテーブル数を教えて。"],
};

export const narrowDown: Wordings = {
  en: [
    "Which certified core tables hold personal data?",
    "Which of our tables contain PII?",
    "Legal wants to know where we keep personal details.",
    "I have a deletion request. Which tables are flagged as personal?",
    "What's in scope for the privacy review?",
  ],
  de: ["Welche Tabellen enthalten personenbezogene Daten?"],
  es: ["¿Qué tablas guardan datos personales?"],
  fr: ["Quelles tables contiennent des données personnelles ?"],
  ja: ["個人情報を含むテーブルはどれですか？"],
};

export const listSchema: Wordings = {
  en: [
    "List every table in {schema}.",
    "What's in the {schema} schema?",
    "I need a complete inventory of {schema} for the migration.",
    "all {schema} tables",
    "Give me a checklist of the tables under {schema}.",
  ],
  de: ["Liste alle Tabellen in {schema} auf."],
  es: ["Lista todas las tablas del esquema {schema}."],
  fr: ["Donne-moi toutes les tables du schéma {schema}."],
  ja: ["{schema} スキーマのテーブルをすべて挙げてください。"],
};

export const listTagged: Wordings = {
  en: [
    "Is anything tagged {tag}?",
    "Have we got tables marked {tag} at the moment?",
    "Show whatever carries the {tag} tag.",
    "Is the {tag} tag in use yet?",
  ],
  de: ["Ist irgendetwas mit {tag} markiert?"],
  es: ["¿Hay algo con la etiqueta {tag}?"],
  fr: ["Y a-t-il des tables étiquetées {tag} ?"],
  ja: ["{tag} タグが付いたテーブルはありますか？"],
};

export const compareTables: Wordings = {
  en: [
    "Which {schema} table is the largest, and who should I ask about it?",
    "Storage costs are up. What's the biggest thing in {schema} and whose is it?",
    "Rank the {schema} tables by size, with owners.",
  ],
  de: ["Welche Tabelle in {schema} ist am größten, und wem gehört sie?"],
  es: ["¿Cuál es la tabla más grande de {schema} y de quién es?"],
  fr: ["Quelle est la plus grosse table de {schema}, et à qui est-elle ?"],
  ja: ["{schema} で一番大きいテーブルとその担当を教えて。"],
};
