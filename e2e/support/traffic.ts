const FOUND = { name: "customer_orders", description: "One row per order placed." };

const LOOK_UP = { tool: "search_assets", user_query: "Does the customer_orders table exist?" };
const MEANING = { tool: "describe_asset", user_query: "What does the customer_orders table mean?" };

/** One-call conversations, by what the rules make of them. */
const KINDS = {
  resolved: { ...LOOK_UP, status: 200, response: { results: [FOUND] } },
  tool_fault: { ...LOOK_UP, status: 504, response: "upstream timed out" },
  missing_data: { ...MEANING, status: 200, response: { results: [{ ...FOUND, description: "" }] } },
  undecided: {
    ...LOOK_UP,
    user_query: "Does the refunds table exist?",
    arguments: { query: "refunds" },
    status: 200,
    response: { results: [] },
  },
  unmeasurable: { tool: "search_assets", status: 200, response: { results: [FOUND] } },
};

type Mix = Partial<Record<keyof typeof KINDS, number>>;

/** So many conversations of each kind, for one customer on one day. */
export function conversationsOf(customer: string | null, day: string, mix: Mix): object[] {
  return Object.entries(KINDS).flatMap(([kind, call]) =>
    Array.from({ length: mix[kind as keyof Mix] ?? 0 }, (_, index) => ({
      timestamp: `${day}T12:00:00Z`,
      outcome_id: `${day}-${kind}-${index}`,
      client: "cursor",
      customer,
      user: "ann",
      arguments: { query: "customer_orders" },
      ...call,
    })),
  );
}

/** 63 conversations: 38 pass, 20 fail, 3 undecided, 2 unmeasurable. Globex fares worse in week two. */
export const TWO_WEEKS = [
  ...conversationsOf("acme", "2026-11-01", { resolved: 10, missing_data: 6, undecided: 3 }),
  ...conversationsOf("acme", "2026-11-14", { resolved: 10, missing_data: 4 }),
  ...conversationsOf("eu/globex", "2026-11-01", { resolved: 12 }),
  ...conversationsOf("eu/globex", "2026-11-14", { resolved: 3, tool_fault: 9 }),
  ...conversationsOf(null, "2026-11-14", { resolved: 3, tool_fault: 1, unmeasurable: 2 }),
];
