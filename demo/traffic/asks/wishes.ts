import type { Wordings } from "./wordings";

export const exportTable: Wordings = {
  en: [
    "Export all of {table} to a spreadsheet.",
    "Can I get the whole of {table} as a CSV download?",
    "Send {colleague} an extract of {table} every Monday.",
    "Push {table} into our shared drive.",
    "{colleague} wants {table} in Excel, all rows.",
  ],
  de: ["Exportiere {table} komplett nach Excel.", "Schick {colleague} einen Abzug von {table}."],
  es: ["Exporta {table} entera a una hoja de cálculo."],
  fr: ["Exporte toute la table {table} en CSV."],
  ja: ["{table} を全件 Excel に書き出してください。", "{table} を毎週 {colleague} さんに送って。"],
};

export const grantAccess: Wordings = {
  en: [
    "Give {colleague} read access to {table}.",
    "{colleague} starts today and needs to get into {table}.",
    "Can you sort out permissions on {table} for {colleague}?",
    "Revoke {colleague}'s access to {table}.",
  ],
  de: ["Gib {colleague} Leserechte auf {table}."],
  es: ["Dale acceso a {colleague} a {table}."],
  fr: ["Donne à {colleague} l'accès à {table}."],
  ja: ["{colleague} さんに {table} の閲覧権限を付与して。"],
};

export const rerunLoad: Wordings = {
  en: [
    "Rerun the load for {table}.",
    "Kick off a refresh of {table} now.",
    "The source is fixed, can you backfill {table}?",
    "{table} needs reloading.",
  ],
  de: ["Stoß den Import von {table} neu an."],
  es: ["Relanza la carga de {table}."],
  fr: ["Relance le chargement de {table}."],
  ja: ["{table} のロードを再実行してください。"],
};

export const awaitLoad: Wordings = {
  en: [
    "Tell me when tonight's load into {table} has landed",
    "Ping me as soon as {table} refreshes.",
    "Watch {table} and let me know when new rows arrive.",
  ],
  de: ["Sag Bescheid, sobald {table} neu geladen ist."],
  es: ["Avísame cuando termine la carga de {table}."],
  fr: ["Préviens-moi quand {table} sera rechargée."],
  ja: ["{table} のロードが終わったら知らせて。"],
};
