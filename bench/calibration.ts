import { BROKEN_ASSUMPTION, SCENARIOS } from "./calibration/scenarios";
import { simulate } from "./calibration/simulate";

const RUNS = 1_000;
const LABELS = [20, 50, 200];

const points = (share: number) => (share * 100).toFixed(1);

console.log(`${RUNS} seeded runs of each. Errors and margins are means, in points.`);
for (const labels of LABELS) {
  const rows = [...SCENARIOS, BROKEN_ASSUMPTION].map((scenario) => {
    const { covered, rawError, correctedError, margin } = simulate(scenario, labels, RUNS);
    const figures = {
      "raw error": points(rawError),
      "corrected error": points(correctedError),
      margin: `±${points(margin)}`,
      covered: `${points(covered)}%`,
    };
    return [scenario.name, figures];
  });
  console.log(`\n${labels} labels`);
  console.table(Object.fromEntries(rows));
}
