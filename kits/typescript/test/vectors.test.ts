import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { guidedError, redactFields } from "../src";
import { addNudge, chooseNudge, NUDGES } from "../src/agent/nudges";
import {
  addParameters,
  enabledParameters,
  ownedParameters,
  PARAMETERS,
  takeParameters,
} from "../src/agent/parameters";
import { answerReport, REPORT_PROBLEM } from "../src/agent/report-problem";
import { filtersOf } from "../src/records/filters";
import { buildRecord } from "../src/records/record";
import { rowsOf } from "../src/records/rows";
import { errorTypeOf } from "../src/records/shape";

const vectors = JSON.parse(readFileSync(new URL("../../vectors.json", import.meta.url), "utf8"));
type Vector = (typeof vectors)[string];

function optionsOf({ options }: Vector) {
  const { parameters, send_ask: sendAsk, shape_only: shapeOnly } = options;
  return { parameters, sendAsk, shapeOnly };
}

/** For each list of vectors, what turns a case into its `expected`. */
const FUNCTIONS: Record<string, (vector: Vector) => unknown> = {
  add_parameters(vector) {
    const tool = { name: "tool", inputSchema: vector.input_schema };
    const shown = addParameters(tool, enabledParameters(optionsOf(vector)));
    const { properties: before = {}, ...restBefore } = tool.inputSchema;
    const { properties: after = {}, ...restAfter } = shown.inputSchema as Vector;
    const added = Object.keys(after).filter((name) => !(name in before));
    const described = added.map((name) => [
      name,
      { type: "string", description: vectors.texts.parameters[name] },
    ]);
    expect(after).toEqual({ ...before, ...Object.fromEntries(described) });
    expect(restAfter).toEqual(restBefore);
    return { added, owned: ownedParameters(tool) };
  },
  take_parameters: (vector) =>
    takeParameters(vector.arguments, enabledParameters(optionsOf(vector)), vector.owned),
  filters: (vector) => filtersOf(vector.arguments),
  row_counts: ({ result }) => rowsOf(result)?.length ?? null,
  error_types: ({ message }) => errorTypeOf({ error: { message } }),
  redaction: ({ fields, record }) => redactFields(fields)(record),
  choose_nudge: (vector) =>
    chooseNudge(vector.kinds, { ...vector, cursorsFollowed: vector.cursors_followed }),
  nudge_placement({ tool }) {
    const result = { content: [], structuredContent: { results: [] } };
    const nudged = addNudge(result, "empty", tool ?? undefined) as Vector;
    expect(nudged.content).toEqual([{ type: "text", text: NUDGES.empty }]);
    return { in_structured_content: nudged.structuredContent.server_note === NUDGES.empty };
  },
  reports: (vector) => answerReport(vector.arguments),
  guided_errors: ({ guidance }) => guidedError(guidance),
};

test("every list of vectors is run", () => {
  const lists = Object.keys(vectors).filter((name) => Array.isArray(vectors[name]));
  expect(Object.keys(FUNCTIONS).sort()).toEqual(lists.sort());
});

test("the texts that agents read", () => {
  const texts = { parameters: PARAMETERS, nudges: NUDGES, report_problem: REPORT_PROBLEM };
  expect(texts).toEqual(vectors.texts);
});

test("each sentence of a nudge is a statement about the result or the server", () => {
  for (const sentence of Object.values(NUDGES).flatMap((text) => text.split(". "))) {
    expect(sentence).toMatch(/^This (result|server)/);
    expect(sentence).not.toMatch(/\b(you|please|must|should|call)\b/i);
  }
});

describe.each(Object.entries(FUNCTIONS))("%s", (list, run) => {
  for (const vector of vectors[list]) {
    test(vector.name ?? vector.message, () => expect(run(vector)).toEqual(vector.expected));
  }
});

describe("records", () => {
  const { call, record, cases } = vectors.records;
  for (const vector of cases) {
    test(vector.name, () => {
      const started = {
        ...call,
        ...vector,
        startedAt: call.started_at,
        sessionId: call.session_id,
      };
      const server = { name: call.server, version: call.server_version };
      const ending = { endedAt: call.ended_at, server, result: vector.result, error: vector.error };
      const built = buildRecord(started, ending, optionsOf(vector));
      expect(built).toStrictEqual({ ...record, ...vector.expected });
    });
  }
});
