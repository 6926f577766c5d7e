import type { Drift } from "@/db/schema/signals";
import { plural } from "@/lib/util/text";
import { parentOf, type Shape } from "./shape";

/** Something that may become true of a tool's answers. */
export type Feature = Pick<Drift, "kind" | "field" | "now">;

/** What one conversation got from one tool. */
export interface Outcome {
  /** Every call that did not fail was empty. Null when they all failed. */
  wasEmpty: boolean | null;
  shape: Shape | null;
}

/** An empty list says nothing of its items' fields, and a lost object is reported once, as itself. */
function holdsParentOf(shape: Shape, field: string): boolean {
  if (shape.has(field)) return true;
  const parent = parentOf(field);
  return [...shape.keys()].some((path) => parentOf(path) === parent);
}

/** Null when the outcome cannot say. */
export function shows({ wasEmpty, shape }: Outcome, { kind, field, now }: Feature): boolean | null {
  if (kind === "turned_empty" || field === null) return wasEmpty;
  if (!shape || !holdsParentOf(shape, field)) return null;
  if (kind === "type_changed") return shape.get(field)?.includes(now ?? "") ?? null;
  return shape.has(field) === (kind === "field_appeared");
}

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
};

/** Follows the tool's name. `field` stands for the field, in whatever quoting the caller needs. */
export function describeChange({ kind, was, now, before }: Drift, field: string): string {
  const inWords = (types: string | null) =>
    (types ?? "")
      .split(",")
      .map((type) => TYPE_WORDS[type] ?? type)
      .join(" or ");
  switch (kind) {
    case "turned_empty":
      return "now comes back empty";
    case "field_vanished":
      return `no longer returns ${field}`;
    case "field_appeared":
      return before
        ? `now also returns ${field}`
        : `returns ${field}, which its output schema lacks`;
    case "type_changed":
      return `returns ${field} as ${inWords(now)}, ${before ? "where it was" : "where its output schema says"} ${inWords(was)}`;
  }
}

export function describeEvidence({ before, after }: Drift): string {
  const since = `${after.count} of ${plural(after.total, "conversation")}`;
  return before ? `${since} since, against ${before.count} of ${before.total} before` : since;
}
