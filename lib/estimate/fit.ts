import type { Accuracy, Fit, Weights } from "@/lib/model/estimate";
import { likelyOf } from "@/lib/model/estimate";
import { FEWEST_LABELS } from "@/lib/model/label";
import { getOrMake, groupBy, sum } from "@/lib/util/collections";
import { chanceOf, logistic, oddsOf, STARTING_WEIGHTS, weightKey } from "./chance";
import { askAmong, leewayOf } from "./cues";

/** A conversation of which it is known whether the user was served. */
export interface TrainingExample {
  cues: string[];
  served: boolean;
  /** From a round or the judge. Any other may have been picked for having failed. */
  isRandom: boolean;
}

type WeighedExample = TrainingExample & { weight: number };

const FOLDS = 5;
const SWEEPS = 25;
/** A word or a reply that came up once says nothing of another conversation. */
const FEWEST_SIGHTINGS = 2;
const TRUSTS = [0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5];

/**
 * People label the failures that they come across, which would make the whole server seem to fail.
 * So picked failures count for no more than their share among the random examples, or else a half.
 */
function discountPicked(examples: readonly TrainingExample[]): WeighedExample[] {
  const count = (isRandom: boolean, served: boolean) =>
    examples.filter((each) => each.isRandom === isRandom && each.served === served).length;
  const [served, failed] = [count(true, true), count(true, false)];
  const mostOdds = served + failed < FEWEST_LABELS ? 1 : (failed + 1) / (served + 1);
  const discount = Math.min(1, (mostOdds * count(false, true)) / count(false, false));
  return examples.map((each) => ({ ...each, weight: each.isRandom || each.served ? 1 : discount }));
}

/**
 * Logistic regression by Newton steps on one weight at a time. Each weight is drawn towards its
 * starting value, so a few examples adjust the estimate and do not replace it.
 */
function regress(examples: readonly TrainingExample[]): Weights {
  const rows = discountPicked(examples).map(({ cues, served, weight }) => ({
    cues,
    weight,
    served: Number(served),
    odds: oddsOf(STARTING_WEIGHTS, cues),
  }));
  const holders = new Map<string, typeof rows>();
  for (const row of rows) for (const cue of row.cues) getOrMake(holders, cue, () => []).push(row);
  const terms = [...holders]
    .filter(([, held]) => held.length >= FEWEST_SIGHTINGS)
    .map(([cue, held]) => ({ cue, held, pull: 1 / leewayOf(cue) ** 2, weight: 0 }));

  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const term of terms) {
      let slope = -term.pull * term.weight;
      let curve = term.pull;
      for (const { served, odds, weight } of term.held) {
        const chance = logistic(odds);
        slope += weight * (served - chance);
        curve += weight * chance * (1 - chance);
      }
      // Far from the optimum the curve is flat, and a whole step would overshoot.
      const step = Math.max(-1, Math.min(1, slope / curve));
      term.weight += step;
      for (const row of term.held) row.odds += step;
    }
  }
  const learned = terms.map(
    ({ cue, weight }) => [weightKey(cue), Number(weight.toFixed(3))] as const,
  );
  return { trust: 1, learned: Object.fromEntries(learned.filter(([, weight]) => weight !== 0)) };
}

interface Guess {
  served: boolean;
  chance: number;
}

function guessWith(weights: Weights, examples: readonly TrainingExample[]): Guess[] {
  return examples.map(({ cues, served }) => ({ served, chance: chanceOf(weights, cues) }));
}

const isRight = ({ served, chance }: Guess) => (likelyOf(chance) === "served") === served;

const squaredError = (guesses: readonly Guess[]) =>
  sum(guesses.map(({ served, chance }) => (Number(served) - chance) ** 2));

export function accuracyOf(guesses: readonly Guess[]): Accuracy {
  const among = (served: boolean) => {
    const side = guesses.filter((guess) => guess.served === served);
    return { count: side.filter(isRight).length, total: side.length };
  };
  return { served: among(true), failed: among(false) };
}

/** The same ask is always in the same fold, or repeats would be told right from memory. */
function crossValidate(examples: readonly TrainingExample[]): Guess[] {
  const asks = [...groupBy(examples, ({ cues }) => askAmong(cues)).values()];
  return Array.from({ length: FOLDS }, (_, fold) => {
    const seen = asks.filter((_, place) => place % FOLDS !== fold).flat();
    const unseen = asks.filter((_, place) => place % FOLDS === fold).flat();
    return guessWith(regress(seen), unseen);
  }).flat();
}

/** Leans the same way as the starting weights in every case, but is only as sure as they deserve. */
function tempered(examples: readonly TrainingExample[]): Weights {
  const weighed = discountPicked(examples);
  const errorAt = (trust: number) =>
    sum(
      weighed.map((each) => each.weight * squaredError(guessWith({ trust, learned: {} }, [each]))),
    );
  const trust = TRUSTS.reduce((best, next) => (errorAt(next) < errorAt(best) ? next : best));
  return { trust, learned: {} };
}

export type Lesson = Pick<Fit, "accuracy" | "isUsed"> & { weights: Weights };

/** Learns from the examples, and keeps what it learned only if that beats going by the ending. */
export function learnFrom(examples: readonly TrainingExample[]): Lesson {
  const isOneSided = examples.every(({ isRandom, served }) => !isRandom && !served);
  if (examples.length < FEWEST_LABELS || isOneSided) {
    return { weights: STARTING_WEIGHTS, accuracy: null, isUsed: false };
  }
  const learned = crossValidate(examples);
  const byEnding = guessWith(STARTING_WEIGHTS, examples);
  const lead = learned.filter(isRight).length - byEnding.filter(isRight).length;
  const isUsed = lead > 0 || (lead === 0 && squaredError(learned) < squaredError(byEnding));
  return {
    weights: isUsed ? regress(examples) : tempered(examples),
    accuracy: { learned: accuracyOf(learned), byEnding: accuracyOf(byEnding) },
    isUsed,
  };
}
