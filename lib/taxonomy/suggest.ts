import { stem } from "@/lib/language/words";
import { type IntentDraft, NO_MATCH, type Suggestion } from "@/lib/model/taxonomy";
import { type Job, stemsOf } from "./job";
import { type Ground, holdsPhrase, requestText } from "./match-intent";
import { nameOf } from "./naming";
import { operationOn } from "./operations";
import type { Request } from "./requests";
import type { ToolPurpose } from "./tool-purpose";

function question(outcome: string, name: string, phrases: string[]): IntentDraft {
  return { outcome, name, match: { ...NO_MATCH, phrases } };
}

/**
 * Kinds of question that one look-up tool answers alike, so that only the ask tells them apart.
 * One enters a taxonomy only when the project's own asks hold it.
 */
const QUESTIONS: readonly IntentDraft[] = [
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

/** An intent that would suit a job, and the ground on which it would take it. */
type Option = [Ground, Suggestion | null];

function fromTool(
  { tool, role, operation, object }: ToolPurpose,
  source: Suggestion["source"],
): Suggestion {
  // An ask for the same change belongs here too, whether or not the tool was called.
  const requests = role === "write" ? object.map((noun) => requestText({ operation, noun })) : [];
  const match = { ...NO_MATCH, tools: [tool], requests };
  return { source, outcome: operation.outcome, name: nameOf(operation, object), match };
}

function fromRequest(request: Request | undefined): Suggestion | null {
  if (!request?.noun) return null;
  const match = { ...NO_MATCH, requests: [requestText(request)] };
  return {
    source: "ask",
    outcome: operationOn(request.operation, [request.noun]).outcome,
    name: nameOf(request.operation, [request.noun]),
    match,
  };
}

function fromVerb({ operation }: Request): Suggestion {
  const match = { ...NO_MATCH, requests: [requestText({ operation, noun: null })] };
  return {
    source: "fallback",
    outcome: operation.outcome,
    name: `Other requests to ${operation.label.toLowerCase()}`,
    match,
  };
}

const QUESTION_PHRASES = QUESTIONS.flatMap((question) =>
  question.match.phrases.map((phrase) => ({ question, stems: stemsOf(phrase) })),
);

function fromQuestion({ askStems }: Job): Suggestion | null {
  const held = QUESTION_PHRASES.find(({ stems }) => holdsPhrase(askStems, stems));
  return held ? { ...held.question, source: "ask" } : null;
}

function optionsFor(job: Job): Option[] {
  const { finisher, unserved, reads, toolNouns, askStems } = job;
  if (finisher?.role === "write") return [["write", fromTool(finisher, "tool")]];

  const [change] = unserved;
  if (change) {
    const noun = change.noun ?? toolNouns.find((each) => askStems.includes(stem(each))) ?? null;
    return [
      ["change", fromRequest({ ...change, noun })],
      ["any-change", fromVerb(change)],
    ];
  }

  const question: Option = ["phrase", fromQuestion(job)];
  if (finisher?.role === "read") return [question, ["read", fromTool(finisher, "tool")]];
  const subject: Option = ["subject", fromRequest(reads.find(({ noun }) => noun !== null))];
  return [question, subject, ["tool", finisher && fromTool(finisher, "fallback")]];
}

/** The intents that would suit a job better than the one that took it on `ground`, best first. */
export function suggestionsFor(job: Job, ground: Ground | null): Suggestion[] {
  if (ground === "curated") return [];
  const options = optionsFor(job);
  const reached = options.findIndex(([each]) => each === ground);
  return options
    .slice(0, reached === -1 ? undefined : reached)
    .flatMap(([, suggestion]) => suggestion ?? []);
}
