import { splitWords, stem } from "@/lib/language/words";
import { type Job, stemsOf } from "./job";
import { changesThings, FIND, operationOf } from "./operations";
import type { Request } from "./requests";
import type { KeyedIntent } from "./taxonomy";

/** How many other words may stand between two words of a phrase. */
const PHRASE_SLACK = 3;

export function holdsPhrase(askStems: readonly string[], phraseStems: readonly string[]): boolean {
  if (!phraseStems.every((word) => askStems.includes(word))) return false;
  const [first, ...rest] = phraseStems;
  let places = askStems.flatMap((word, place) => (word === first ? [place] : []));
  for (const next of rest) {
    const follows = (place: number) =>
      places.some((before) => place > before && place - before <= PHRASE_SLACK + 1);
    places = askStems.flatMap((word, place) => (word === next && follows(place) ? [place] : []));
  }
  return places.length > 0;
}

/** Reads "cancel order" or "delete". Null if it does not begin with a known verb. */
export function parseRequest(text: string): Request | null {
  const [verb = "", ...object] = splitWords(text);
  const operation = operationOf(verb);
  return (
    operation && {
      operation: changesThings(operation) ? operation : FIND,
      noun: object.at(-1) ?? null,
    }
  );
}

export function requestText({ operation, noun }: Request): string {
  const [verb] = splitWords(operation.label);
  return noun === null ? `${verb}` : `${verb} ${noun}`;
}

function requestKey({ operation, noun }: Request): string {
  return `${operation.label}:${stem(noun ?? "")}`;
}

/** What decided a conversation's intent, from the strongest ground to the weakest. */
export type Ground =
  "curated" | "write" | "change" | "any-change" | "phrase" | "read" | "subject" | "tool" | "judge";

export interface Placement {
  intent: KeyedIntent;
  ground: Ground;
}

/** Prepares the intents once. The function that it returns gives a job's intent, or null. */
export function matcherFor(
  intents: readonly KeyedIntent[],
): (job: Job, judgedKey?: string) => Placement | null {
  // By first name, so that neither the order of adding nor a renaming moves a conversation.
  const firstKey = ({ keys }: KeyedIntent) => keys[0] ?? "";
  const ordered = intents.toSorted(
    (a, b) => Number(b.curated) - Number(a.curated) || firstKey(a).localeCompare(firstKey(b), "en"),
  );
  const indexBy = (keysOf: (intent: KeyedIntent) => string[]) =>
    new Map(
      ordered.flatMap((intent) => keysOf(intent).map((key) => [key, intent] as const)).reverse(),
    );
  const byTool = indexBy(({ match }) => match.tools.map((tool) => tool.toLowerCase()));
  const byKey = indexBy(({ keys }) => keys);
  const byRequest = indexBy(({ match }) =>
    match.requests.flatMap((text) => parseRequest(text) ?? []).map(requestKey),
  );
  const phrases = ordered
    .flatMap((intent) => intent.match.phrases.map((phrase) => ({ intent, stems: stemsOf(phrase) })))
    .sort((a, b) => b.stems.length - a.stems.length);

  const ofTools = (tools: string[]) =>
    tools.map((tool) => byTool.get(tool.toLowerCase())).find(Boolean);
  const ofRequests = (requests: Request[]) =>
    requests.map((request) => byRequest.get(requestKey(request))).find(Boolean);

  return (job, judgedKey = "") => {
    const { finisher, unserved } = job;
    const ofPhrase = (curated: boolean) =>
      phrases.find(
        ({ intent, stems }) => intent.curated === curated && holdsPhrase(job.askStems, stems),
      )?.intent;
    const ofFinisher = ofTools(finisher ? [finisher.tool] : []);
    // "Return the kettle", after a look at an order, is a request to return an order.
    const changes = unserved.flatMap(({ operation, noun }) =>
      [noun ?? [], job.toolNouns].flat().map((each) => ({ operation, noun: each })),
    );
    const ofChange = ofRequests(changes);

    const ofJudge = byKey.get(judgedKey);

    const curatedMatches = [ofPhrase(true), ofTools(job.plumbing), ofRequests(job.reads), ofJudge];
    const candidates: [Ground, KeyedIntent | undefined][] = [
      ["curated", curatedMatches.find((intent) => intent?.curated)],
    ];
    if (finisher?.role === "write") candidates.push(["write", ofFinisher]);
    else if (unserved.length > 0) {
      candidates.push(
        ["change", ofChange],
        ["any-change", ofRequests(unserved.map(({ operation }) => ({ operation, noun: null })))],
      );
    } else {
      if (ofFinisher?.curated) candidates.push(["curated", ofFinisher]);
      candidates.push(["phrase", ofPhrase(false)]);
      if (finisher?.role === "read") candidates.push(["read", ofFinisher]);
      else candidates.push(["subject", ofRequests(job.reads)], ["tool", ofFinisher]);
    }
    candidates.push(["judge", ofJudge]);

    const [ground, intent] = candidates.find(([, candidate]) => candidate) ?? [];
    return ground && intent ? { intent, ground } : null;
  };
}
