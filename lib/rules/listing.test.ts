import { expect, it } from "vitest";
import type { Json } from "@/lib/util/json";
import { ruleOn, step } from "@/test/rulings";

const invoice = (day: number, status = "open") => ({
  id: `in_${day}`,
  customer_name: "Acme",
  status,
  amount: 90,
  paid: false,
  created_at: `2026-03-0${day}`,
});
const newestFirst = [invoice(3), invoice(2), invoice(1)];
const acme = { customer: "Acme" };
const invoices = (response: Json, sent: Json = acme) => step("list_invoices", sent, response);

it.each([
  ["List the invoices for Acme", invoices(newestFirst)],
  ["Show me Acme's open invoices", invoices(newestFirst)],
  [
    "Get all open invoices of Acme",
    invoices({ data: newestFirst, total: 3 }, { ...acme, status: "open" }),
  ],
  [
    "List the invoices for Acme and report their amount",
    invoices({ data: newestFirst, has_more: false, next: null }),
  ],
  [
    "List the branches in acme/web",
    step("list_branches", { owner: "acme", repo: "web" }, [
      { name: "main", url: "https://git.test/acme/web/main" },
    ]),
  ],
  [
    "Show the comments on PAY-12",
    step(
      "get_issue_comments",
      { key: "PAY-12" },
      { comments: [{ issue: "PAY-12", body: "Done" }] },
    ),
  ],
])("passes: %s", (ask, call) => {
  expect(ruleOn(ask, [call])).toMatchObject({ result: "resolved", rule: "listed" });
});

it.each([
  [
    "there is a further page",
    "List the invoices for Acme",
    invoices({ data: newestFirst, has_more: true }),
  ],
  [
    "a key that nobody knows stands beside the rows",
    "List the invoices for Acme",
    invoices({ value: newestFirst, weiter: "x9" }),
  ],
  [
    "a sentence stands beside the rows",
    "List the invoices for Acme",
    invoices([JSON.stringify(newestFirst), "3 von 212"].map((text) => ({ type: "text", text }))),
  ],
  [
    "a row is another's",
    "List the invoices for Acme",
    invoices([invoice(1), { ...invoice(2), customer_name: "Globex", payer: "Acme" }]),
  ],
  [
    "no row shows whose it is",
    "List the invoices for Acme",
    invoices([{ id: "in_1", amount: 90 }]),
  ],
  [
    "a row is misprinted",
    "List the invoices for Acme",
    invoices([{ ...invoice(1), amount: "[object Object]" }]),
  ],
  ["the total is larger", "List the invoices for Acme", invoices({ data: newestFirst, total: 40 })],
  ["the page is full", "List the invoices for Acme", invoices(newestFirst, { ...acme, limit: 3 })],
  ["it is a later page", "List the invoices for Acme", invoices(newestFirst, { ...acme, page: 2 })],
  ["the oldest come first", "Show the latest invoice for Acme", invoices(newestFirst.toReversed())],
  ["there are too few", "Show the last 5 invoices for Acme", invoices(newestFirst)],
  ["the name was not sent", "List the invoices for Globex", invoices(newestFirst)],
  [
    "the agent added a filter",
    "List the invoices for Acme",
    invoices(newestFirst, { ...acme, status: "open" }),
  ],
  ["a condition was dropped", "List the overdue invoices for Acme", invoices(newestFirst)],
  ["a condition is only a field", "List the paid invoices for Acme", invoices(newestFirst)],
  ["a period was dropped", "List the invoices for Acme from last month", invoices(newestFirst)],
  ["it wants a ranking", "Show the largest invoice for Acme", invoices(newestFirst)],
  ["it wants a sum", "What is the total of the invoices for Acme?", invoices(newestFirst)],
  [
    "the server ignored a filter",
    "List open invoices for Acme",
    invoices([invoice(1, "void")], { ...acme, status: "open" }),
  ],
  [
    "a field is missing",
    "List the invoices for Acme and report their currency",
    invoices(newestFirst),
  ],
  ["other things were listed", "List the payments for Acme", invoices(newestFirst)],
  ["it was a free search", "List the invoices for Acme", invoices(newestFirst, { query: "Acme" })],
  [
    "there is a second part",
    "List the invoices for Acme and explain the late fees",
    invoices(newestFirst),
  ],
])("abstains when %s", (_, ask, call) => {
  expect(ruleOn(ask, [call]).result).toBeNull();
});
