import type { Call } from "@/lib/model/call";
import type { Evidence } from "@/lib/model/grade";
import { readCall } from "@/lib/responses/read-call";
import { tellStory } from "@/lib/screens/conversation/story/story";
import { formatBytes } from "@/lib/util/format";
import { type Json, parseJson, stringifyJson } from "@/lib/util/json";
import { aCall } from "@/test/calls";

const RUNS = 5;

function responseOf(rows: number): Json {
  const description = "One row per order placed, with its customer, its total and its state.";
  return {
    results: Array.from({ length: rows }, (_, row) => ({ name: `table_${row}`, description })),
  };
}

function conversationOf(calls: number, rows: number): Call[] {
  return Array.from({ length: calls }, (_, index) =>
    aCall({ id: `c${index}`, status: 200, arguments: { page: index }, response: responseOf(rows) }),
  );
}

/** In processor time, which other work on the machine disturbs least. */
function fastest(work: () => unknown): number {
  const durations = Array.from({ length: RUNS }, () => {
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return user + system;
  });
  return Math.min(...durations);
}

/** Parsing the stored responses is the least that any page which reads them must do. */
function measure(calls: number, rows: number) {
  const conversation = conversationOf(calls, rows);
  const stored = conversation.map(({ response }) => stringifyJson(response));
  const quote = `table_${rows - 1}`;
  const evidence: Evidence[] = [{ callId: "c0", part: "response", quote, note: "The last row." }];
  const tell = () =>
    JSON.stringify(
      tellStory(
        conversation.map((call) => readCall(call)),
        evidence,
      ),
    );
  const parse = () => stored.map((text) => parseJson(text));
  return {
    calls,
    responses: formatBytes(stored.join("").length),
    story: formatBytes(tell().length),
    "time ÷ parsing": Number((fastest(tell) / fastest(parse)).toFixed(1)),
  };
}

console.table([measure(500, 100), measure(1, 50_000)]);
