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

/** One change that a person makes. */
export type TaxonomyEdit =
  | { kind: "add"; draft: IntentDraft }
  | { kind: "update"; id: string; draft: IntentDraft }
  | { kind: "merge"; id: string; intoId: string }
  | { kind: "delete"; id: string };

export const NO_MATCH: IntentMatch = { tools: [], requests: [], phrases: [] };
