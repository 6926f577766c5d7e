import { stem, wordSet } from "./words";

/** Nouns for the sort of thing that a name names. Those on one line may stand for each other. */
const KINDS = `
  table dataset view model
  dashboard report chart workbook
  column field
  database db warehouse
  term glossary
  metric kpi
  ticket issue bug task story epic case incident card
  pr request
  repo repository project
  branch
  commit
  release version
  customer account company client organization organisation org vendor supplier tenant
  contact person user employee member lead customer patient account
  deal opportunity
  order purchase
  invoice bill
  contract agreement
  payment charge transaction
  subscription plan
  shipment package parcel delivery
  product item sku
  package library module
  booking reservation
  flight
  file document doc page article note spreadsheet pdf
  folder directory
  meeting event appointment
  channel room
  team group
  job pipeline workflow build run dag
  service app deployment pod
`
  .trim()
  .split("\n")
  .map(wordSet);

const ALL_KINDS = new Set(KINDS.flatMap((words) => [...words]));
const STEMMED_KINDS = KINDS.map((words) => new Set([...words].map(stem)));

/** Only the singular: in "Acme tickets", the tickets are wanted and Acme is not one. */
export function isKind(word: string): boolean {
  return ALL_KINDS.has(word);
}

/** Whether the words name some kind of thing, and none of them is this kind. */
export function namesOtherKind(words: readonly string[], kind: string): boolean {
  const named = STEMMED_KINDS.filter((stems) => words.some((word) => stems.has(stem(word))));
  return named.length > 0 && !named.some((stems) => stems.has(stem(kind)));
}

/** The words by which people ask for an attribute, and the keys under which servers keep it. */
const SYNONYMS: [asked: string, keys: string][] = [
  [
    "description mean meaning definition define purpose represent docs documentation",
    "description definition desc comment documentation docs readme meaning",
  ],
  ["owner own owns responsible steward maintainer maintains", "owner steward maintainer"],
  ["assignee assigned working handling", "assignee"],
  ["author creator reporter wrote", "author creator reporter user"],
  ["status state stage", "status state stage"],
  ["price cost much worth", "price cost amount total"],
  ["total amount value", "total amount value"],
  ["email", "email mail"],
  ["phone telephone", "phone telephone tel mobile"],
  ["title subject", "title subject summary name"],
  ["size big large", "size bytes"],
  ["column columns schema fields", "columns fields"],
  ["due deadline", "due deadline"],
  ["updated modified changed edited", "updated modified edited mtime"],
  ["lineage", "lineage upstream downstream"],
  ["temperature hot cold warm weather", "temperature temp"],
  ["url link", "url link href permalink"],
  ["stock inventory", "stock inventory quantity"],
  ["attendees attending participants invited", "attendees participants guests"],
  ["content contents say says", "content body text"],
  ["where located location", "location path address venue room city folder database"],
  ["when", "start date time when scheduled"],
];

const KEYS_BY_STEM = new Map(
  SYNONYMS.flatMap(([asked, keys]) => {
    const keyStems = new Set([...wordSet(keys)].map(stem));
    return [...wordSet(asked)].map((word) => [stem(word), keyStems] as const);
  }),
);

/** Whether the word asks for something that a record keeps in a field. */
export function isAttribute(word: string): boolean {
  return KEYS_BY_STEM.has(stem(word));
}

export function isKeyFor(asked: string, keyWord: string): boolean {
  const [askedStem, keyStem] = [stem(asked), stem(keyWord)];
  return askedStem === keyStem || (KEYS_BY_STEM.get(askedStem)?.has(keyStem) ?? false);
}
