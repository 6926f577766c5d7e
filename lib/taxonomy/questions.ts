import { type IntentDraft, NO_MATCH } from "@/lib/model/taxonomy";

function question(outcome: string, name: string, phrases: string[]): IntentDraft {
  return { outcome, name, match: { ...NO_MATCH, phrases } };
}

/**
 * Kinds of question that one look-up tool answers alike, so that only the ask tells them apart.
 * One enters a taxonomy only when the project's own asks hold it.
 */
export const QUESTIONS: readonly IntentDraft[] = [
  question("Consume", "Trace lineage", ["lineage", "upstream", "downstream", "depend on"]),
  question("Consume", "Find an owner", [
    "who owns",
    "owner of",
    "who maintains",
    "who is responsible",
  ]),
  question("Consume", "Look up a definition", [
    "what does mean",
    "definition of",
    "description of",
    "explain what",
  ]),
  question("Consume", "Learn how to do something", ["how do i", "how can i"]),
  question("Analyse", "Troubleshoot a problem", [
    "why fail",
    "why broken",
    "troubleshoot",
    "root cause",
  ]),
  question("Analyse", "Compare options", ["compare", "comparison", "difference between"]),
  question("Analyse", "Get a recommendation", ["recommend"]),
  question("Analyse", "Get a summary", ["summarise", "summarize", "summary of", "key points"]),
  question("Analyse", "Get an analysis", ["analyse", "analyze", "analysis"]),
];
