import { NO_VALUE } from "@/lib/util/format";
import { simulateAlarms } from "./calibration/alarms";
import { SCENARIOS } from "./calibration/scenarios";
import { simulate } from "./calibration/simulate";

const RUNS = 2_000;
const LABELS = [20, 50, 200];

const points = (share: number) => (Number.isNaN(share) ? NO_VALUE : (share * 100).toFixed(1));

console.log(`${RUNS} seeded runs of each. Errors and margins are means, in points.`);
for (const labels of LABELS) {
  const rows = SCENARIOS.map((scenario) => {
    const { shown, covered, error, margin } = simulate(scenario, labels, RUNS);
    const figures = {
      "shown, %": points(shown),
      error: points(error),
      margin: points(margin),
      "holds, %": points(covered),
    };
    return [scenario.name, figures];
  });
  console.log(`\n${labels} labels`);
  console.table(Object.fromEntries(rows));
}

console.log("\n200 steady customers, and one who falls from 80% to 45%");
const alarms = [1, 200].map((compared) => {
  const { falseAlarms, caught } = simulateAlarms({ count: 200, compared, fall: 0.35 }, RUNS);
  const figures = { "false alarm, %": points(falseAlarms), "fall caught, %": points(caught) };
  return [`Allowing for ${compared}`, figures];
});
console.table(Object.fromEntries(alarms));
