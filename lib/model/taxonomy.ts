/** Which conversations an intent takes. Any one entry is enough. */
export interface IntentMatch {
  /** The tool that finished the job. */
  tools: string[];
  /** What the ask requests, as a verb and perhaps its object: "cancel order". */
  requests: string[];
  /** Words that the ask holds, in this order: "who owns". */
  phrases: string[];
}

export interface IntentDraft {
  outcome: string;
  name: string;
  match: IntentMatch;
}

export interface Intent extends IntentDraft {
  id: string;
  /** A person chose what it matches, so it wins over the others and is never extended. */
  curated: boolean;
}

/** An intent that would suit a conversation. */
export interface Suggestion extends IntentDraft {
  source: "tool" | "ask" | "fallback";
}

/** An intent that awaits a person's answer. */
export interface Proposal extends IntentDraft {
  key: string;
  source: "traffic" | "judge";
  /** How many conversations call for it. */
  count: number;
  exampleIds: string[];
}

/** One change that a person makes. Accepting a proposal is adding an intent with its key. */
export type TaxonomyEdit =
  | { kind: "add"; draft: IntentDraft; proposalKey?: string }
  | { kind: "update"; id: string; draft: IntentDraft }
  | { kind: "merge"; id: string; intoId: string }
  | { kind: "delete"; id: string }
  | { kind: "rename-outcome"; outcome: string; name: string }
  | { kind: "delete-outcome"; outcome: string }
  | { kind: "dismiss"; proposalKey: string };

export interface ExampleAsk {
  conversationId: string;
  ask: string | null;
}

/** Conversations that would go from one "Outcome › Intent" to another. Null is unclassified. */
export interface Move {
  from: string | null;
  to: string | null;
  count: number;
  examples: ExampleAsk[];
}

export interface EditPreview {
  /** The edit was tried on this many of the latest conversations, out of `total`. */
  tried: number;
  total: number;
  moves: Move[];
}

/** Of an outcome's or an intent's name. */
export const MAX_LABEL_LENGTH = 80;

export const MATCH_KINDS = ["tools", "requests", "phrases"] as const;

export const NO_MATCH: IntentMatch = { tools: [], requests: [], phrases: [] };
