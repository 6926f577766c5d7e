import { z } from "zod";
import { type Expectation, FIELD_TYPES } from "@/lib/model/evals";
import { isJsonObject, type JsonObject } from "@/lib/util/json";
import { storableText } from "@/lib/util/text";

export const MAX_ASK_LENGTH = 4000;
const MAX_PASSAGES = 20;
const MAX_CALLS = 10;

export const textSchema = (limit: number) =>
  z
    .string()
    .trim()
    .min(1, "cannot be blank")
    .max(limit, `can hold at most ${limit} characters`)
    .overwrite(storableText);

const nameSchema = textSchema(200);
const passagesSchema = z.array(textSchema(2000)).max(MAX_PASSAGES).default([]);

export const expectationSchema = z.strictObject({
  contains: passagesSchema.describe("Passages that the answer must hold."),
  excludes: passagesSchema.describe("Passages that it must not hold."),
  filled: passagesSchema.describe("Fields that must be there, and not blank."),
  rows: z.int().min(1).nullable().default(null),
  tool: nameSchema.nullable().default(null).describe("The tool that a model must choose."),
  typed: z
    .array(z.strictObject({ field: textSchema(2000), types: z.array(z.enum(FIELD_TYPES)).min(1) }))
    .max(MAX_PASSAGES)
    .optional()
    .describe("Fields that must be there, by their paths, each with one of its types or null."),
  maxBytes: z.int().min(1).optional().describe("The largest that one output may be."),
}) satisfies z.ZodType<Expectation>;

const jsonObjectSchema = z
  .record(z.string(), z.unknown())
  .refine(isJsonObject) as unknown as z.ZodType<JsonObject>;

export const plannedCallSchema = z.strictObject({
  tool: nameSchema,
  arguments: jsonObjectSchema.default({}),
});

const common = {
  ask: textSchema(MAX_ASK_LENGTH),
  server: nameSchema.nullable().default(null),
  customer: nameSchema.nullable().default(null),
};
const callsSchema = z.array(plannedCallSchema).max(MAX_CALLS);

export const writtenCaseSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("known_answer"),
    ...common,
    calls: callsSchema.default([]),
    expectation: expectationSchema.refine(({ contains }) => contains.length > 0, {
      path: ["contains"],
      message: "needs the verified answer",
    }),
  }),
  z.strictObject({
    kind: z.literal("probe"),
    ...common,
    calls: callsSchema.min(1, "needs a call to make"),
    expectation: expectationSchema.prefault({}),
  }),
]);

/** A known answer or a contract probe. A probe's `ask` is its name. */
export type WrittenCase = z.input<typeof writtenCaseSchema>;
