import { splitWords, stem } from "@/lib/grading/language/words";
import type { Intent, IntentDraft } from "@/lib/model/taxonomy";
import { changesThings, deedOf, FIND } from "./deeds";
import { type Job, stemsOf } from "./job";
import type { Request } from "./requests";

/** How many other words may stand between two words of a phrase. */
const PHRASE_SLACK = 3;

export function holdsPhrase(askStems: readonly string[], phraseStems: readonly string[]): boolean {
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
  const deed = deedOf(verb);
  return deed && { deed: changesThings(deed) ? deed : FIND, noun: object.at(-1) ?? null };
}

export function requestText({ deed, noun }: Request): string {
  const [verb] = splitWords(deed.label);
  return noun === null ? `${verb}` : `${verb} ${noun}`;
}

function requestKey({ deed, noun }: Request): string {
  return `${deed.label}:${stem(noun ?? "")}`;
}

/** What decided a conversation's intent, from the strongest ground to the weakest. */
export type Ground =
  "curated" | "write" | "change" | "any-change" | "phrase" | "read" | "subject" | "tool";

export interface Placement<Target> {
  intent: Target;
  ground: Ground;
}

type Matchable = IntentDraft & Pick<Intent, "curated">;

/** Prepares the intents once. The function that it returns gives a job's intent, or null. */
export function matcherFor<Target extends Matchable>(
  intents: readonly Target[],
): (job: Job) => Placement<Target> | null {
  // By name, so that the order in which intents were added never shows.
  const ordered = intents.toSorted(
    (a, b) => Number(b.curated) - Number(a.curated) || a.name.localeCompare(b.name, "en"),
  );
  const indexBy = (keysOf: (intent: Target) => string[]) =>
    new Map(
      ordered.flatMap((intent) => keysOf(intent).map((key) => [key, intent] as const)).reverse(),
    );
  const byTool = indexBy(({ match }) => match.tools.map((tool) => tool.toLowerCase()));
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

  return (job) => {
    const { finisher, unserved } = job;
    const ofPhrase = (curated: boolean) =>
      phrases.find(
        ({ intent, stems }) => intent.curated === curated && holdsPhrase(job.askStems, stems),
      )?.intent;
    const ofFinisher = ofTools(finisher ? [finisher.tool] : []);
    // "Return the kettle", after a look at an order, is a request to return an order.
    const changes = unserved.flatMap(({ deed, noun }) =>
      [noun ?? [], job.toolNouns].flat().map((each) => ({ deed, noun: each })),
    );
    const ofChange = ofRequests(changes);

    const curatedMatches = [ofPhrase(true), ofTools(job.plumbing), ofRequests(job.reads)];
    const candidates: [Ground, Target | undefined][] = [
      ["curated", curatedMatches.find((intent) => intent?.curated)],
    ];
    if (finisher?.role === "write") candidates.push(["write", ofFinisher]);
    else if (unserved.length > 0) {
      candidates.push(
        ["change", ofChange],
        ["any-change", ofRequests(unserved.map(({ deed }) => ({ deed, noun: null })))],
      );
    } else {
      if (ofFinisher?.curated) candidates.push(["curated", ofFinisher]);
      candidates.push(["phrase", ofPhrase(false)]);
      if (finisher?.role === "read") candidates.push(["read", ofFinisher]);
      else candidates.push(["subject", ofRequests(job.reads)], ["tool", ofFinisher]);
    }

    const [ground, intent] = candidates.find(([, candidate]) => candidate) ?? [];
    return ground && intent ? { intent, ground } : null;
  };
}
