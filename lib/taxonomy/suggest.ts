import { stem } from "@/lib/language/words";
import { NO_MATCH, type Suggestion } from "@/lib/model/taxonomy";
import { deedOn } from "./deeds";
import { type Job, stemsOf } from "./job";
import { type Ground, holdsPhrase, requestText } from "./match-intent";
import { nameOf } from "./naming";
import { QUESTIONS } from "./questions";
import type { Request } from "./requests";
import type { ToolPurpose } from "./tool-purpose";

/** An intent that would suit a job, and the ground on which it would take it. */
type Option = [Ground, Suggestion | null];

function fromTool(
  { tool, role, deed, object }: ToolPurpose,
  source: Suggestion["source"],
): Suggestion {
  // An ask for the same change belongs here too, whether or not the tool was called.
  const requests = role === "write" ? object.map((noun) => requestText({ deed, noun })) : [];
  const match = { ...NO_MATCH, tools: [tool], requests };
  return { source, outcome: deed.outcome, name: nameOf(deed, object), match };
}

function fromRequest(request: Request | undefined): Suggestion | null {
  if (!request?.noun) return null;
  const match = { ...NO_MATCH, requests: [requestText(request)] };
  return {
    source: "ask",
    outcome: deedOn(request.deed, [request.noun]).outcome,
    name: nameOf(request.deed, [request.noun]),
    match,
  };
}

function fromVerb({ deed }: Request): Suggestion {
  const match = { ...NO_MATCH, requests: [requestText({ deed, noun: null })] };
  return {
    source: "fallback",
    outcome: deed.outcome,
    name: `Other requests to ${deed.label.toLowerCase()}`,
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
