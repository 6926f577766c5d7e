import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Call } from "@/lib/model/call";
import { aCall, secondsAfterNoon } from "@/test/calls";
import { separateTopics } from "./separate-topics";

const inOrder = (calls: Partial<Call>[]): Call[] =>
  calls.map((fields, place) =>
    aCall({ id: `${place}`, timestamp: secondsAfterNoon(place * 5), ...fields }),
  );

/** The topics, each as the places of its calls. */
const topicsOf = (...calls: Partial<Call>[]): number[][] =>
  separateTopics(inOrder(calls)).map((topic) => topic.map((call) => Number(call.id)));

const search = (ask: string | null, query: string, more: Partial<Call> = {}): Partial<Call> => ({
  ask,
  arguments: { query },
  ...more,
});

describe("asks", () => {
  it("keeps apart two that alternate, even about one thing", () => {
    const owner = search("Who owns sales_daily?", "sales_daily");
    const lineage = search("Trace what feeds sales_daily", "sales_daily");
    expect(topicsOf(owner, lineage, owner, lineage)).toEqual([
      [0, 2],
      [1, 3],
    ]);
  });

  it("joins rewordings, though each call has a session of its own", () => {
    const asks = ["Who owns sales_daily?", "Find the owner of sales_daily", "sales_daily steward"];
    const calls = asks.map((ask) => search(ask, "sales_daily", { sessionId: ask }));
    expect(topicsOf(...calls)).toEqual([[0, 1, 2]]);
  });

  it("keeps apart two reworded topics that run at once in one session", () => {
    const calls = [
      search("Who owns sales_daily?", "sales_daily"),
      search("How fresh is the refunds dashboard?", "refunds"),
      search("Find the owner of the sales_daily table", "sales_daily"),
      search("When was the refunds dashboard last refreshed?", "refunds"),
    ];
    expect(topicsOf(...calls.map((call) => ({ ...call, sessionId: "s1" })))).toEqual([
      [0, 2],
      [1, 3],
    ]);
  });

  it.each([
    ["Who owns the % table?", "orders", "invoices"],
    ["Describe %", "customer_orders", "customer_refunds"],
    ["Show the status of ticket % in the billing queue", "4411", "4412"],
    ["Is it true that % is deprecated?", "orders", "invoices"],
    ["查找%的负责人", "订单", "发票"],
  ])("keeps apart one template with two subjects: %s", (template, one, other) => {
    const response = { results: [one, other] };
    const calls = [one, other].map((name) =>
      search(template.replace("%", name), name, { response }),
    );
    expect(topicsOf(...calls)).toEqual([[0], [1]]);
  });

  it.each([
    ["That's the staging one", "sales_daily prod"],
    ["No, I meant the warehouse copy", "warehouse"],
    ["Why can you never find anything?", "sales_daily"],
    ["Which team is Imani in?", "Imani"],
  ])("continues with the follow-up %j", (ask, query) => {
    const first = search("Find sales_daily", "sales_daily", { response: { owner: "Imani" } });
    expect(topicsOf(first, search(ask, query))).toEqual([[0, 1]]);
  });

  it("gives a complaint to one topic, the one that it is about", () => {
    const calls = [
      search("Find sales_daily", "sales_daily"),
      search("List every glossary term", ""),
      search("That's the staging one", "sales_daily"),
    ];
    expect(topicsOf(...calls)).toEqual([[0, 2], [1]]);
  });
});

describe("asks that come minutes apart", () => {
  const minutesApart = (...calls: Partial<Call>[]) =>
    topicsOf(
      ...calls.map((call, place) => ({ ...call, timestamp: secondsAfterNoon(place * 240) })),
    );

  it.each([
    ["Wie hoch ist die Miete?", "Wer hat die Schlüssel?", "Wann ist die nächste Wartung?"],
    ["¿Cuál es el horario de la tienda?", "¿Quién es el dueño de la flota?"],
    ["家賃はいくらですか", "鍵は誰が持っていますか"],
  ])("stay apart, though the agent reads one file for all: %s", (...asks) => {
    const calls = asks.map((ask) => search(ask, "docs/handbook.md"));
    expect(minutesApart(...calls)).toEqual(asks.map((_, place) => [place]));
  });

  it.each([
    ["¿Cuántas facturas están pendientes?", "Dime qué facturación sigue pendiente"],
    ["Zeig mir die offenen Rechnungen", "Welche Rechnung ist noch offen?"],
    ["Покажи неоплаченные счета", "Какие счета остались неоплаченными?"],
    ["3月の未払い請求書を見せて", "3月分で未払いの請求書はどれ？"],
    ["แสดงใบแจ้งหนี้ค้างชำระ", "ใบแจ้งหนี้ไหนยังค้างชำระ"],
  ])("join when one rewords the other: %s", (one, other) => {
    expect(minutesApart(search(one, "unpaid invoices"), search(other, "invoices open"))).toEqual([
      [0, 1],
    ]);
  });

  it("stay apart when one word differs, and the arguments with it", () => {
    const count = (noun: string, table: string) =>
      search(`Wie viele ${noun} haben wir insgesamt?`, `select count(*) from ${table}`);
    expect(minutesApart(count("Kunden", "customers"), count("Aufträge", "orders"))).toEqual([
      [0],
      [1],
    ]);
  });

  it("tell a pronoun that points back from one that does not", () => {
    const first = search("Find sales_daily", "sales_daily", { response: { id: "t_4411" } });
    expect(minutesApart(first, search("Archive it", "t_4411"))).toEqual([[0, 1]]);
    expect(minutesApart(first, search("What time is it?", "UTC"))).toEqual([[0], [1]]);
  });

  it("take an objection to be about the ask just before it", () => {
    const calls = [
      search("Find sales_daily", "sales_daily"),
      search("List every glossary term", ""),
      search("No, I meant finance", "finance"),
    ];
    expect(minutesApart(...calls)).toEqual([[0], [1, 2]]);
  });
});

describe("calls without an ask", () => {
  it("keeps them from a neighbour that only shares their server", () => {
    const asked = search("Who owns the refunds dashboard?", "refunds");
    expect(topicsOf(asked, search(null, "churn"), asked, search(null, "retention"))).toEqual([
      [0, 2],
      [1, 3],
    ]);
  });

  it("gives them to the ask before, where each ask is sent once", () => {
    const calls = [
      search("Who owns refunds?", "refunds"),
      search(null, "people"),
      search(null, "teams"),
    ];
    expect(topicsOf(...calls)).toEqual([[0, 1, 2]]);
  });

  it("takes a lone one for a call whose ask was forgotten", () => {
    const asked = search("Who owns refunds?", "refunds");
    expect(topicsOf(asked, search(null, "people"), asked)).toEqual([[0, 1, 2]]);
  });

  const findUser = (email: string, id: string) => ({
    tool: "find_user",
    arguments: { email },
    response: { id },
  });
  const listBills = (user: string, bill: string) => ({
    tool: "list_bills",
    arguments: { user },
    response: [bill],
  });
  const pay = (bill: string) => ({ tool: "pay_bill", arguments: { bill } });

  it("follows values from responses into later arguments", () => {
    const calls = [
      findUser("a@example.com", "usr_81"),
      findUser("b@example.com", "usr_92"),
      listBills("usr_92", "B-7002"),
      listBills("usr_81", "B-7001"),
      pay("B-7001"),
      pay("B-7002"),
    ];
    expect(topicsOf(...calls)).toEqual([
      [0, 3, 4],
      [1, 2, 5],
    ]);
  });

  it("places a call by its rationale", () => {
    const calls = [
      search("Who owns the refunds dashboard?", "refunds"),
      search("List every glossary term", ""),
      { tool: "list_people", rationale: "Need the owner of the refunds dashboard" },
    ];
    expect(topicsOf(...calls)).toEqual([[0, 2], [1]]);
  });

  it("keeps shape-only calls together", () => {
    const shapeOnly = {
      filters: [{ field: "kind" }],
      shape: { rowCount: 4, bytes: null, errorType: null },
    };
    expect(topicsOf(shapeOnly, { ...shapeOnly, tool: "count_rows" }, shapeOnly)).toEqual([
      [0, 1, 2],
    ]);
  });

  it("copes with a huge response and a deeply nested one", () => {
    const deep = Array.from({ length: 50_000 }).reduce<Call["response"]>((inner) => [inner], 1);
    expect(topicsOf({ response: "a.".repeat(2_500_000) }, { response: deep })).toEqual([[0, 1]]);
  });
});

it("puts every call in exactly one topic, in order, and never splits an ask", () => {
  const anyCall = fc.record({
    ask: fc.constantFrom(null, "Find a_1", "Find b_2", "No, the other one", "List terms"),
    server: fc.constantFrom(null, "catalog", "billing"),
    arguments: fc.constantFrom(null, "a_1", "b_2", "c_3"),
    response: fc.constantFrom(null, "a_1 c_3", "b_2"),
  });
  const property = fc.property(fc.array(anyCall, { maxLength: 30 }), (fields) => {
    const calls = inOrder(fields);
    const topics = separateTopics(calls);

    expect(topics.flat()).toHaveLength(calls.length);
    for (const topic of topics) {
      const asks = new Set(topic.flatMap((call) => call.ask ?? []));
      const belongs = (call: Call) => topic.includes(call) || asks.has(call.ask ?? "");
      expect(topic).toEqual(calls.filter(belongs));
    }
  });
  fc.assert(property, { seed: 1 });
});
