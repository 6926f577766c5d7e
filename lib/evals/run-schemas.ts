import { z } from "zod";
import type { ToolDefinition } from "@/lib/model/catalogue";
import { type Attempt, CASE_KINDS, CASE_STATUSES, RUN_MODES } from "@/lib/model/evals";
import { storableText } from "@/lib/util/text";
import { expectationSchema, plannedCallSchema, textSchema } from "./case-input";
import type { RunnableCase } from "./eval-case";

export const MAX_REPEATS = 100;

const text = z.string().overwrite(storableText);
const count = z.int32().nonnegative();
const tries = z.int().min(1).max(MAX_REPEATS);

export const runnableCaseSchema = z.object({
  id: z.guid(),
  kind: z.enum(CASE_KINDS),
  server: z.string().nullable(),
  customer: z.string().nullable(),
  title: z.string(),
  asks: z.array(z.string()),
  calls: z.array(plannedCallSchema),
  expectation: expectationSchema,
  obstacles: z
    .record(z.enum(RUN_MODES), z.string().nullable())
    .describe("Why it cannot be run in each mode, or null."),
}) satisfies z.ZodType<RunnableCase>;

export const runPlanSchema = z.object({
  label: textSchema(200).nullable(),
  prediction: textSchema(2_000).nullable(),
  mode: z.enum(RUN_MODES),
  model: textSchema(200).nullable(),
  repeats: tries,
  required: tries.describe("How many of a case's tries must pass."),
  server: z.object({
    name: text,
    version: text,
    tools: z.array(z.looseObject({ name: z.string() }) as z.ZodType<ToolDefinition>),
  }),
  cases: z.array(z.guid()).min(1),
});
export type RunPlan = z.infer<typeof runPlanSchema>;

export const startedRunSchema = z.object({ id: z.guid(), number: z.int() });
export type StartedRun = z.infer<typeof startedRunSchema>;

const attemptSchema = z.object({
  status: z.enum(CASE_STATUSES),
  reason: z.string(),
  calls: z.array(
    z.object({
      tool: z.string(),
      arguments: z.string(),
      output: z.enum(["answer", "empty", "error", "lost", "unseen", "withheld"]),
      excerpt: z.string(),
    }),
  ),
  answer: z.string().nullable(),
  milliseconds: count,
}) satisfies z.ZodType<Attempt>;

export const caseResultSchema = z.object({
  case: z.guid(),
  status: z.enum(CASE_STATUSES),
  reason: text,
  passes: count,
  tries: count.describe("Those that passed or failed."),
  attempts: z.array(attemptSchema).max(MAX_REPEATS),
});
export type CaseResult = z.infer<typeof caseResultSchema>;
