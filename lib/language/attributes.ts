import { stem, wordSet } from "./words";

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
