import type { Wordings } from "./wordings";

export const upstream: Wordings = {
  en: [
    "Show the upstream lineage of {table}",
    "Where does {table} get its data from?",
    "What feeds {table}?",
    "{table} has duplicates today and I want to see what it's built from.",
    "List the upstream assets of {table}",
    "What are the inputs to {table}?",
    "Trace {table} back a step.",
    "sources of {table} please",
  ],
  de: ["Woraus wird {table} gebaut?", "Woher kommen die Daten in {table}?"],
  es: ["¿De dónde salen los datos de {table}?", "Dame las fuentes de {table}."],
  fr: ["D'où viennent les données de {table} ?", "Qu'est-ce qui alimente {table} ?"],
  ja: ["{table} の元データはどれですか？", "{table} の上流を教えて。"],
};

export const downstream: Wordings = {
  en: [
    "Show the downstream lineage of {table}",
    "What depends on {table}?",
    "If I change {table}, what breaks?",
    "Is anything built on top of {table}?",
    "We'd like to retire {table}. Would any model or dashboard notice?",
    "List the downstream assets of {table}",
    "blast radius of {table}?",
  ],
  de: ["Was hängt alles an {table}?", "Was geht kaputt, wenn ich {table} ändere?"],
  es: ["¿Qué depende de {table}?", "Si toco {table}, ¿qué se rompe?"],
  fr: ["Qu'est-ce qui dépend de {table} ?", "Si je modifie {table}, qu'est-ce qui casse ?"],
  ja: ["{table} を変更すると何に影響しますか？", "{table} の下流を一覧にして。"],
};

export const dashboardSources: Wordings = {
  en: [
    "Which tables are behind the {dashboard} dashboard?",
    "Where do the numbers on {dashboard} come from?",
    "The {dashboard} report looks wrong. What does it read?",
    "I want to rebuild {dashboard} in a notebook, what do I need?",
  ],
  de: ["Auf welchen Tabellen basiert das Dashboard {dashboard}?"],
  es: ["¿Qué tablas usa el panel {dashboard}?"],
  fr: ["Le tableau de bord {dashboard} lit quelles tables ?"],
  ja: ["ダッシュボード {dashboard} はどのテーブルを参照していますか？"],
};

export const lastLoad: Wordings = {
  en: [
    "When was {table} last loaded?",
    "Did {table} load this morning?",
    "Is {table} up to date?",
    "Has today's data landed in {table} yet?",
    "last successful run for {table}",
    "My report on {table} hasn't moved. When did it last get new rows?",
    "What time did the {table} job finish?",
  ],
  de: ["Wann wurde {table} zuletzt geladen?", "Ist {table} heute schon durchgelaufen?"],
  es: ["¿Cuándo se cargó {table} por última vez?", "¿Ya entraron los datos de hoy en {table}?"],
  fr: ["De quand date le dernier chargement de {table} ?", "{table} a tourné ce matin ?"],
  ja: ["{table} の最終ロードはいつですか？", "{table} は今朝更新されましたか？"],
};

export const failedLoads: Wordings = {
  en: [
    "Any failed loads on {table} lately?",
    "Has the {table} job been flaky?",
    "I was on leave. Did {table} break while I was out?",
    "Check {table} for failed runs.",
    "Did we miss a day in {table}?",
  ],
  de: ["Gab es bei {table} zuletzt Ladefehler?"],
  es: ["¿Ha fallado alguna carga de {table} estos días?"],
  fr: ["Des chargements en échec sur {table} récemment ?"],
  ja: ["最近 {table} のロードで失敗はありましたか？"],
};

export const listReaders: Wordings = {
  en: [
    "Who uses {table}?",
    "List everyone who has queried {table} this month.",
    "I have to warn people about a change to {table}. Who reads it?",
    "Is anybody still querying {table}?",
    "Compliance wants the full list of who accessed {table}.",
    "all readers of {table}, last 30 days",
  ],
  de: ["Wer greift alles auf {table} zu?", "Nutzt noch jemand {table}?"],
  es: ["¿Quiénes consultan {table}?", "Necesito la lista completa de quién usa {table}."],
  fr: ["Qui interroge {table} ?", "Liste tous ceux qui ont lu {table} ce mois-ci."],
  ja: ["{table} を使っている人を全員教えてください。"],
};

export const ownerAndLoad: Wordings = {
  en: [
    "Who owns {table}, and when did it last load?",
    "For {table} I need the owner and the time of the latest run.",
    "Tell me whose {table} is and whether last night's load went through.",
    "Two things on {table}: owning team, last load.",
  ],
  de: ["Wem gehört {table} und wann lief der letzte Import?"],
  es: ["¿De quién es {table} y cuándo fue su última carga?"],
  fr: ["Qui gère {table}, et quand a-t-elle été chargée ?"],
  ja: ["{table} の担当チームと最終ロード日時を教えて。"],
};
