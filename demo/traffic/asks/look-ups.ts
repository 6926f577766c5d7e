import type { Wordings } from "./wordings";

export const findTable: Wordings = {
  en: [
    "Find the {table} table",
    "Is there a table called {table}?",
    "Where does {table} live?",
    "Which schema is {table} in?",
    "Someone mentioned {table} in a thread and I can't see it anywhere.",
    "Does {table} still exist?",
    "Look up {table} for me.",
    "{table} - do we have that?",
  ],
  de: [
    "Gibt es eine Tabelle {table}?",
    "In welchem Schema liegt {table}?",
    "Such mal bitte {table}.",
  ],
  es: ["¿Existe la tabla {table}?", "No encuentro {table}, ¿dónde está?"],
  fr: ["Où se trouve la table {table} ?", "Est-ce que {table} existe encore ?"],
  ja: ["{table} というテーブルはありますか？", "{table} はどのスキーマにありますか？"],
};

export const findTopic: Wordings = {
  en: [
    "Where do we keep {topic}?",
    "Do we have any data on {topic}?",
    "Which table should I use for {topic}?",
    "I'm looking for something with {topic} in it.",
    "Anything in the warehouse about {topic}?",
    "I need {topic} for an analysis, where do I start?",
    "Point me at our data on {topic}.",
    "Is anyone tracking {topic}?",
    "best source for {topic}?",
  ],
  de: [
    "Wo finde ich Daten über {topic}?",
    "Haben wir irgendwo {topic}?",
    "Welche Tabelle nehme ich für {topic}?",
  ],
  es: [
    "¿Dónde están los datos de {topic}?",
    "¿Tenemos algo sobre {topic}?",
    "Busco una tabla de {topic}.",
  ],
  fr: [
    "Où sont les données sur les {topic} ?",
    "On a quelque chose sur les {topic} ?",
    "Je cherche une table avec les {topic}.",
  ],
  ja: [
    "{topic}のデータはどこにありますか？",
    "{topic}を分析したいのですが、どのテーブルを見ればいいですか？",
    "{topic}関連のテーブルってある？",
  ],
};

export const explainTable: Wordings = {
  en: [
    "What is the description of the {table} table?",
    "Show the description of {table}",
    "What's {table} for?",
    "What does one row of {table} stand for?",
    "I've inherited a query that joins {table}. What is it?",
    "Explain {table} like I just joined.",
    "Is {table} documented anywhere?",
    "Get me the description for {table}.",
  ],
  de: ["Was steht eigentlich in {table}?", "Wofür ist {table} gedacht?"],
  es: ["¿Para qué sirve {table}?", "Explícame qué contiene {table}."],
  fr: ["À quoi sert {table} ?", "C'est quoi exactement, {table} ?"],
  ja: ["{table} は何のテーブルですか？", "{table} の説明を見せてください。"],
};

export const findOwner: Wordings = {
  en: [
    "Who owns {table}?",
    "Who is the owner of the {table} table?",
    "Who do I talk to about {table}?",
    "The numbers in {table} look off, whose is it?",
    "Which team looks after {table}?",
    "owner of {table}?",
    "Who signs off changes to {table}?",
  ],
  de: ["Wer ist für {table} zuständig?", "Wem gehört {table}?"],
  es: ["¿Quién es responsable de {table}?", "¿A qué equipo pregunto por {table}?"],
  fr: ["Qui s'occupe de {table} ?", "Quelle équipe gère {table} ?"],
  ja: ["{table} の担当はどのチームですか？", "{table} について誰に聞けばいい？"],
};

export const listColumns: Wordings = {
  en: [
    "What columns does {table} have?",
    "List the columns of the {table} table",
    "I need the field names and types for {table}.",
    "Does {table} have a {column} column?",
    "Can I filter {table} by {column}?",
    "What could I join {table} on?",
    "Remind me what's in {table}, just the fields.",
    "Is {column} on {table} or do I need a join?",
  ],
  de: ["Welche Spalten hat {table}?", "Gibt es in {table} ein Feld {column}?"],
  es: ["¿Qué campos tiene {table}?", "¿{table} tiene una columna {column}?"],
  fr: ["Quelles sont les colonnes de {table} ?", "Il y a un champ {column} dans {table} ?"],
  ja: ["{table} のカラム一覧をください。", "{table} に {column} 列はありますか？"],
};

export const checkFreshness: Wordings = {
  en: [
    "How many hours old can the data in {table} be?",
    "How often does {table} refresh?",
    "Is {table} fresh enough for an hourly report?",
    "What's the lag on {table}?",
  ],
  de: ["Wie oft wird {table} aktualisiert?"],
  es: ["¿Cada cuánto se actualiza {table}?"],
  fr: ["{table} est rafraîchie tous les combien ?"],
  ja: ["{table} の更新頻度を教えてください。"],
};

export const defineTerm: Wordings = {
  en: [
    "How do we define {term}?",
    "What counts as {term} here?",
    "What does {term} mean?",
    "Sales and finance disagree about {term}. What's the official definition?",
    "Is there an agreed formula for {term}?",
    "glossary: {term}",
    "The deck says {term} and I don't know what that is.",
  ],
  de: ["Wie ist {term} bei uns definiert?", "Was genau heißt {term}?"],
  es: ["¿Cómo definimos {term}?", "¿Qué significa {term} en los informes?"],
  fr: ["Quelle est notre définition de {term} ?", "Ça veut dire quoi, {term} ?"],
  ja: ["{term} の社内定義を教えてください。", "{term} ってどういう意味？"],
};

export const findColumn: Wordings = {
  en: [
    "Which tables have a {column} column?",
    "Find everywhere that {column} is stored.",
    "We're renaming {column}. What tables are affected?",
    "Search all fields for {column}",
  ],
  de: ["In welchen Tabellen kommt die Spalte {column} vor?"],
  es: ["¿En qué tablas aparece el campo {column}?"],
  fr: ["Quelles tables ont une colonne {column} ?"],
  ja: ["{column} 列を持つテーブルを全部挙げて。"],
};

/** What a user says to an answer that they know to be wrong. */
export const doubt: Wordings = {
  en: [
    "That can't be right, I used {table} last month.",
    "No, {table} is definitely there. Look again.",
    "Nothing at all for {table}? Are you sure?",
    "That's not what I see in {table}. Try once more.",
  ],
  de: ["Das kann nicht stimmen, schau nochmal nach {table}."],
  es: ["No puede ser, vuelve a mirar {table}."],
  fr: ["Ce n'est pas possible, revérifie {table}."],
  ja: ["そんなはずはないです。{table} をもう一度確認して。"],
};
