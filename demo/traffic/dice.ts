import { type Random, seededRandom } from "@/lib/calibration/random";
import { sum } from "@/lib/util/collections";

/** Seeded choices, so that the demo is the same each time. */
export class Dice {
  private readonly random: Random;

  constructor(seed: string) {
    this.random = seededRandom(seed);
  }

  chance(probability: number): boolean {
    return this.random() < probability;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.random() * (most - least + 1));
  }

  pick<Item>(items: readonly Item[], weightOf: (item: Item) => number = () => 1): Item {
    let lot = this.random() * sum(items.map(weightOf));
    for (const item of items) {
      lot -= weightOf(item);
      if (lot < 0) return item;
    }
    throw new Error("There is nothing to pick from.");
  }
}
