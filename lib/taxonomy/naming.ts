import { splitWords, stem, wordSet } from "@/lib/language/words";
import { FIND, type Operation } from "./operations";

const ARTICLES = wordSet("a an the");
const UNCOUNTABLE = wordSet(`
  access analysis baggage billing code content data documentation feedback health history information
  inventory knowledge lineage markdown metadata news ownership pricing quality revenue spend stock text time
  traffic usage weather work
`);

const ACRONYMS = wordSet("api ci crm csv dns faq html ip json kpi pdf pr sku sql url");

/** Objects that have a customary verb. */
const READ_AS: Record<string, string> = {
  lineage: "Trace",
  file: "Read",
  page: "Read",
  document: "Read",
  article: "Read",
};

export function isPlural(noun: string): boolean {
  return /[^isu]s$/.test(noun) || noun === "people";
}

function pluralOf(noun: string): string {
  if (isPlural(noun) || UNCOUNTABLE.has(noun)) return noun;
  if (/[^aeiou]y$/.test(noun)) return `${noun.slice(0, -1)}ies`;
  return /(?:s|x|ch|sh)$/.test(noun) ? `${noun}es` : `${noun}s`;
}

/** "Cancel a reservation", "Find pull requests", "Trace lineage". */
export function nameOf(operation: Operation, object: readonly string[]): string {
  const words = plainNameOf(operation, object).split(" ");
  return words.map((word) => (ACRONYMS.has(word) ? word.toUpperCase() : word)).join(" ");
}

function plainNameOf(operation: Operation, object: readonly string[]): string {
  const head = object.at(-1) ?? "";
  if (operation === FIND)
    return [operation.label, ...object.slice(0, -1), pluralOf(head)].join(" ");

  const customary =
    operation.outcome === "Consume" && operation.label !== "Visit" && Object.hasOwn(READ_AS, head);
  const label = customary ? READ_AS[head] : operation.label;
  const words = object.join(" ");
  if (isPlural(head) || UNCOUNTABLE.has(head)) return `${label} ${words}`;
  return `${label} ${/^(?:[aeio]|u(?!s|ni|r[il]))/.test(words) ? "an" : "a"} ${words}`;
}

/** Equal for names that differ only in case, articles or number. Stored, so it must not change. */
export function keyOf(name: string): string {
  const words = splitWords(name).filter((word) => !ARTICLES.has(word));
  return words.map(stem).join(" ") || name;
}
