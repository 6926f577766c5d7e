interface Options {
  /** Makes the ids, and stands in each ask, where a test's judge can see it. */
  name?: string;
  timestamp?: Date;
  customer?: string;
}

/** Conversations that the rules leave undecided. */
export function openQuestions(count: number, options: Options = {}) {
  const { name = "open", timestamp = new Date(), customer = "acme" } = options;
  return Array.from({ length: count }, (_, index) => ({
    id: `${name}-${index}`,
    outcome_id: `${name}-${index}`,
    timestamp: timestamp.toISOString(),
    customer,
    tool: "explain_metric",
    user_query: `Why did revenue move in ${name} week ${index}, and what should we do?`,
    response: { summary: "Seasonal demand." },
  }));
}

/** Conversations that the rules pass. */
export function plainHits(count: number, options: Options = {}) {
  return openQuestions(count, { name: "hit", ...options }).map((call) => ({
    ...call,
    tool: "search_assets",
    user_query: "Does the orders table exist?",
    arguments: { query: "orders" },
    response: { results: [{ name: "orders", type: "table" }] },
  }));
}
