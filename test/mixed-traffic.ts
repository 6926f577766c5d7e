import {
  askToCreate,
  blankDescription,
  confusedArgument,
  conversation,
  healthy,
  missedSearch,
  range,
  timeout,
} from "./pattern-traffic";

const LOCKS = [
  "graph is locked by a running job",
  "graph is locked by a migration",
  "index is stale",
];
const refused = (number) =>
  conversation(number, `Rebuild the graph, try ${number}`, [
    {
      tool: "rebuild_graph",
      status: "error",
      response: `Sorry, the ${LOCKS[number % 3]} just now`,
    },
  ]);
const KINDS = [
  healthy,
  timeout,
  confusedArgument,
  blankDescription,
  askToCreate,
  refused,
  missedSearch,
];

/** Seven conversations or more a round, whose intents, personas, witnesses and patterns depend on each other. */
export function mixedTraffic(rounds) {
  return range(0, rounds).flatMap((round) =>
    KINDS.flatMap((kind, place) => kind(1_000 * round + place)),
  );
}

/** Ids of conversations are drawn at random, so two projects' reports differ in them. */
export function withoutIds(report) {
  return JSON.parse(
    JSON.stringify(report).replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, "ID"),
  );
}
