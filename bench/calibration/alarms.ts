import type { Random } from "@/lib/calibration/random";
import { seededRandom } from "@/lib/calibration/random";
import { satisfactionChange } from "@/lib/counts/rates";
import type { Tally } from "@/lib/counts/tally";
import { EMPTY_TALLY } from "@/lib/counts/tally";

export interface Customers {
  count: number;
  /** How many the test allows for. */
  compared: number;
  /** One more customer, of 100 conversations a period, falls from 80% by this much. */
  fall?: number;
}

function period(size: number, rate: number, random: Random): Tally {
  let pass = 0;
  for (let each = 0; each < size; each++) if (random() < rate) pass += 1;
  return { ...EMPTY_TALLY, conversations: size, measurable: size, pass, fail: size - pass };
}

/**
 * The share of runs in which any steady customer shows a clear change, either way, and that in which
 * the falling one does. Customers have 10 to 300 conversations a period, and rates of 40 to 98%.
 */
export function simulateAlarms({ count, compared, fall = 0 }: Customers, runs: number) {
  const random = seededRandom(`${count} customers`);
  const isClear = (size: number, before: number, now: number) =>
    satisfactionChange(period(size, now, random), period(size, before, random), {
      compared,
      judgeChanged: false,
    })?.isClear;
  const isSteadyClear = () => {
    const rate = 0.4 + 0.58 * random();
    return isClear(Math.round(10 * 30 ** random()), rate, rate);
  };
  const shareWhere = (holds: () => unknown) =>
    Array.from({ length: runs }).filter(holds).length / runs;
  return {
    falseAlarms: shareWhere(() => Array.from({ length: count }).some(isSteadyClear)),
    caught: shareWhere(() => isClear(100, 0.8, 0.8 - fall)),
  };
}
