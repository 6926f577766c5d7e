import { randomUUID } from "node:crypto";
import type { Intent, IntentDraft } from "@/lib/model/taxonomy";
import { keyOf } from "./naming";

export interface KeyedIntent extends Intent {
  /** Keys of every name that it has had or absorbed. */
  keys: string[];
}

/** A project's taxonomy. db/schema/taxonomy.ts explains the fields. */
export interface Taxonomy {
  version: number;
  edited: boolean;
  dismissedKeys: string[];
  renamedOutcomes: [from: string, to: string][];
  intents: KeyedIntent[];
}

export const EMPTY_TAXONOMY: Taxonomy = {
  version: 1,
  edited: false,
  dismissedKeys: [],
  renamedOutcomes: [],
  intents: [],
};

export function pathOf(intent: Intent | undefined): string | null {
  return intent ? `${intent.outcome} › ${intent.name}` : null;
}

/** What a person has renamed an outcome to, or else its own name. */
export function presentOutcome({ renamedOutcomes }: Taxonomy, outcome: string): string {
  return renamedOutcomes.find(([from]) => from === outcome)?.[1] ?? outcome;
}

export function newIntent({ outcome, name, match }: IntentDraft, curated: boolean): KeyedIntent {
  return { id: randomUUID(), outcome, name, match, curated, keys: [keyOf(name)] };
}
