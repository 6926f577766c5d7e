import type { Step } from "@/db/schema/conversations";
import { splitWords, stem, wordSet } from "@/lib/language/words";
import type { Persona } from "@/lib/model/personas";
import { changesThings } from "./operations";
import { type Request, requestsIn } from "./requests";
import { MEANS, purposeOf, type ToolPurpose } from "./tool-purpose";

/** A request comes first, and pasted documents after it. */
const ASK_REACH = 1000;

/** Agents look up who is asking, and save their work to a file, in the course of any job. */
const INCIDENTAL = wordSet("user users file files");

/** What a conversation set out to do, as far as its first ask and its tools say. */
export interface Job {
  askStems: string[];
  /** The tool that finished the job, or tried to. */
  finisher: ToolPurpose | null;
  /** The tools that can never finish a job, such as a router. */
  plumbing: string[];
  /** The nouns of its tools, the latest first. */
  toolNouns: string[];
  /** The changes that were asked for, if no tool tried to make one. */
  unserved: Request[];
  reads: Request[];
  activity: Persona;
}

export function stemsOf(text: string): string[] {
  return splitWords(text).map(stem);
}

/** A write; else what the ask names; else a read before a search; of equals, the latest. */
function finisherAmong(
  purposes: readonly ToolPurpose[],
  askStems: readonly string[],
  requests: readonly Request[],
): ToolPurpose | null {
  const isAskedFor = ({ role, operation, object }: ToolPurpose) =>
    role === "write"
      ? requests.some((request) => request.operation.label === operation.label)
      : askStems.includes(stem(object.at(-1) ?? ""));
  const rank = (purpose: ToolPurpose) =>
    [
      purpose.role === "write",
      purpose.role !== "means",
      isAskedFor(purpose),
      purpose.role === "read",
      !INCIDENTAL.has(purpose.object.at(-1) ?? ""),
    ].reduce((total, holds) => total * 2 + Number(holds), 0);

  const candidates = purposes.filter(
    ({ role, object }) => role !== "plumbing" && object.length > 0,
  );
  const ranks = candidates.map(rank);
  return candidates[ranks.lastIndexOf(Math.max(...ranks))] ?? null;
}

export function jobOf(firstAsk: string | null, steps: readonly Pick<Step, "tool">[]): Job {
  const ask = firstAsk?.slice(0, ASK_REACH) ?? "";
  const askStems = stemsOf(ask);
  const requests = requestsIn(ask).filter(({ noun }) => !MEANS.has(noun ?? ""));
  const latestFirst = [...new Set(steps.map((step) => step.tool).reverse())].map(purposeOf);
  const finisher = finisherAmong(latestFirst.toReversed(), askStems, requests);

  const wrote = finisher?.role === "write";
  const unserved = wrote ? [] : requests.filter(({ operation }) => changesThings(operation));
  const specific = latestFirst.filter(({ role }) => role !== "plumbing" && role !== "means");
  return {
    askStems,
    finisher,
    plumbing: latestFirst
      .filter(({ role, object }) => role === "plumbing" || object.length === 0)
      .map(({ tool }) => tool),
    toolNouns: specific.flatMap(({ object }) => object.at(-1) ?? []),
    unserved,
    reads: requests.filter(({ operation }) => !changesThings(operation)),
    activity: (unserved[0] ?? finisher)?.operation.activity ?? "discovers",
  };
}
