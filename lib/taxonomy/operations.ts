import { actionOf } from "@/lib/language/verbs";
import { wordSet } from "@/lib/language/words";
import type { Persona } from "@/lib/model/personas";

/** Something that a user gets done. Verbs that mean the same share one. */
export interface Operation {
  /** How an intent's name begins. */
  label: string;
  outcome: string;
  activity: Persona;
}

export const FIND: Operation = { label: "Find", outcome: "Discover", activity: "discovers" };
export const LOOK_UP: Operation = { label: "Look up", outcome: "Consume", activity: "discovers" };

const SYNONYMS: [Operation, ReadonlySet<string>][] = [
  [FIND, wordSet("find search list browse locate explore discover query")],
  [
    LOOK_UP,
    wordSet(
      "get show fetch look lookup view describe tell give display see retrieve pull read getter traverse",
    ),
  ],
  [{ label: "Visit", outcome: "Consume", activity: "discovers" }, wordSet("visit navigate")],
  [{ label: "Analyse", outcome: "Analyse", activity: "discovers" }, wordSet("analyse analyze")],
  [
    { label: "Summarise", outcome: "Analyse", activity: "discovers" },
    wordSet("summarise summarize"),
  ],
  [{ label: "Recommend", outcome: "Analyse", activity: "discovers" }, wordSet("recommend suggest")],
  [
    { label: "Create", outcome: "Create", activity: "builds" },
    wordSet("create make insert generate save"),
  ],
  [{ label: "Write", outcome: "Create", activity: "builds" }, wordSet("write")],
  [{ label: "Book", outcome: "Transact", activity: "builds" }, wordSet("book reserve")],
  [{ label: "Fill in", outcome: "Operate", activity: "builds" }, wordSet("fill")],
  [
    { label: "Run", outcome: "Operate", activity: "builds" },
    wordSet("run execute evaluate invoke trigger"),
  ],
  [
    { label: "Update", outcome: "Maintain", activity: "maintains" },
    wordSet("update edit change modify set patch put upsert replace transition"),
  ],
  [
    { label: "Delete", outcome: "Maintain", activity: "maintains" },
    wordSet("delete drop erase purge destroy wipe"),
  ],
];

/** Verbs that keep their own word, by outcome. */
const PLACED: [Omit<Operation, "label">, ReadonlySet<string>][] = [
  [
    { outcome: "Analyse", activity: "discovers" },
    wordSet("compare count calculate compute estimate forecast"),
  ],
  [{ outcome: "Create", activity: "builds" }, wordSet("build convert draft render log record")],
  [{ outcome: "Transact", activity: "builds" }, wordSet("buy purchase pay place")],
  [
    { outcome: "Transact", activity: "maintains" },
    wordSet("cancel return exchange refund upgrade downgrade reschedule"),
  ],
  [
    { outcome: "Enrich", activity: "maintains" },
    wordSet("annotate tag untag label certify link classify"),
  ],
];

const BY_ACTION = {
  read: { outcome: "Consume", activity: "discovers" },
  create: { outcome: "Create", activity: "builds" },
  send: { outcome: "Communicate", activity: "builds" },
  run: { outcome: "Operate", activity: "builds" },
  update: { outcome: "Maintain", activity: "maintains" },
  delete: { outcome: "Maintain", activity: "maintains" },
} as const;

/** Null for a word that is no known verb. */
export function operationOf(verb: string): Operation | null {
  const shared = SYNONYMS.find(([, verbs]) => verbs.has(verb))?.[0];
  if (shared) return shared;

  const action = actionOf(verb);
  const place = PLACED.find(([, verbs]) => verbs.has(verb))?.[0] ?? (action && BY_ACTION[action]);
  return place && { ...place, label: verb.charAt(0).toUpperCase() + verb.slice(1) };
}

/** What describes other things: changing it enriches them, whatever the verb. */
const ANNOTATIONS = wordSet(`
  annotation certification classification description documentation glossary label metadata owner
  ownership readme tag term
`);
const DEALINGS = wordSet("booking invoice order payment refund reservation subscription");

/** "Add a tag" enriches and "update an order" transacts, though their verbs alone would not. */
export function operationOn(operation: Operation, object: readonly string[]): Operation {
  if (operation.outcome !== "Create" && operation.outcome !== "Maintain") return operation;
  const isAbout = (nouns: ReadonlySet<string>) =>
    object.some((noun) => nouns.has(noun.replace(/s$/, "")));
  if (isAbout(ANNOTATIONS)) return { ...operation, outcome: "Enrich", activity: "maintains" };
  return isAbout(DEALINGS) ? { ...operation, outcome: "Transact" } : operation;
}

export function changesThings(operation: Operation): boolean {
  return operation.activity !== "discovers";
}
