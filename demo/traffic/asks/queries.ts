import type { Wordings } from "./wordings";

export const countRows: Wordings = {
  en: [
    "How many rows are in {table}?",
    "Count the rows in {table}",
    "Exact row count for {table}, not the estimate.",
    "I'm reconciling against the source. How many records has {table} got?",
    "count(*) on {table} please",
  ],
  de: ["Wie viele Zeilen hat {table}?"],
  es: ["¿Cuántos registros hay en {table}?"],
  fr: ["Combien de lignes dans {table} ?"],
  ja: ["{table} は全部で何件ありますか？"],
};

export const sampleRows: Wordings = {
  en: [
    "Give me a feel for the data in {table}",
    "Preview some data from {table}",
    "Can I see a few rows of {table}?",
    "What do the values in {table} look like?",
    "head of {table}",
    "I'm writing a test fixture and want some realistic rows from {table}.",
  ],
  de: ["Zeig ein paar Beispielzeilen aus {table}.", "Wie sehen die Daten in {table} aus?"],
  es: ["Enséñame unas filas de {table}.", "Quiero ver una muestra de {table}."],
  fr: ["Montre-moi quelques lignes de {table}."],
  ja: ["{table} のサンプルを数行見せて。"],
};

export const countByStatus: Wordings = {
  en: [
    "How many {topic} are {status}?",
    "Number of {status} {topic} right now?",
    "I need a count of {topic} that are {status}.",
    "Do we have a lot of {status} {topic}?",
    "Ops is asking how many {topic} we have marked {status}.",
    "{status} {topic}, just the total",
  ],
  de: ["Wie viele {topic} stehen auf {status}?", "Anzahl {topic} mit Status {status}?"],
  es: [
    "Dame el número de {topic} en estado {status}.",
    "Total de {topic} con estado {status}, por favor.",
  ],
  fr: ["Combien de {topic} ont le statut {status} ?"],
  ja: ["ステータスが{status}の{topic}は何件ですか？", "{status}の{topic}の件数を出して。"],
};

export const latestFigures: Wordings = {
  en: [
    "What's the latest on {figure}?",
    "Show me {figure} for the last {days} days.",
    "Where did {figure} end up yesterday?",
    "I'm presenting at ten and need the past {days} days of {figure}.",
    "Which way did {figure} go this week?",
    "{figure}, last {days} days",
    "Give me current numbers for {figure}.",
  ],
  de: [
    "{figure}: wie waren die letzten {days} Tage?",
    "Ich brauche die aktuellen Zahlen zum Thema {figure}.",
  ],
  es: [
    "Dame las cifras de {figure} de los últimos {days} días.",
    "¿Cómo cerramos ayer en {figure}?",
  ],
  fr: ["Côté {figure}, ça donne quoi sur {days} jours ?", "Derniers chiffres : {figure}."],
  ja: ["直近{days}日間の{figure}を教えてください。", "昨日の{figure}はどうでしたか？"],
};

export const breakDown: Wordings = {
  en: [
    "Break down {figure} by {column}.",
    "Which {column} is biggest for {figure}?",
    "Split of {figure} per {column}?",
    "Compare {figure} across each {column} for me.",
    "Is one {column} driving most of our {figure}?",
    "total {figure} by {column}",
  ],
  de: ["{figure} bitte nach {column} aufschlüsseln.", "{figure} je {column}?"],
  es: ["Desglosa {figure} por {column}.", "¿Qué {column} pesa más en {figure}?"],
  fr: ["Répartition par {column} : {figure}."],
  ja: ["{figure}を {column} 別に集計してください。", "{figure}が一番大きい {column} はどこ？"],
};

export const findContact: Wordings = {
  en: [
    "How do I reach customer {id}?",
    "I need a contact address for account {id}.",
    "Customer {id} complained, get me their email so I can follow up.",
    "email on file for customer #{id}",
  ],
  de: ["Unter welcher Adresse erreiche ich Kunde {id}?"],
  es: ["Pásame el correo del cliente {id}."],
  fr: ["Tu as l'adresse mail du client {id} ?"],
  ja: ["顧客ID {id} の連絡先メールを調べて。"],
};

export const compareCounts: Wordings = {
  en: [
    "Do {table} and stg_{table} have the same number of rows?",
    "Count {table}, then stg_{table}, and tell me if we lost any.",
    "Reconcile {table} against its staging table.",
    "Row counts for both stg_{table} and {table}, please.",
  ],
  de: ["Haben {table} und stg_{table} gleich viele Zeilen?"],
  es: ["Compara el número de filas de {table} y de stg_{table}."],
  fr: ["Compare le nombre de lignes de {table} et de stg_{table}."],
  ja: ["{table} と stg_{table} の件数は一致していますか？"],
};
