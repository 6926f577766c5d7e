import type { Json } from "@/lib/util/json";

/** A reply that no word list reads. */
export const NO_ANSWER = (id: string) => `Zu ${id} liegt derzeit nichts vor`;

/** A conversation of one clean call for each of these orders. */
export function orderLookUps(numbers: number[], replyTo: (id: string) => Json) {
  return numbers.map((number) => {
    const id = `A-${1000 + number}`;
    return {
      id,
      outcome_id: id,
      customer: "acme",
      user_query: `What is the status of order ${id}?`,
      tool: "get_order",
      arguments: { id },
      response: replyTo(id),
      status: 200,
    };
  });
}
