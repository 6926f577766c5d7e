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
