import type { ReadCall } from "@/lib/model/reading";
import { fieldsIn, parentOf, typeOf } from "@/lib/signals/drift/shape";
import { distinct, groupBy } from "@/lib/util/collections";
import { stringifyJson } from "@/lib/util/json";
import { truncate } from "@/lib/util/text";
import { findUnitHint, type UnitHint } from "./units";

const EXAMPLES = 4;
const EXAMPLE_LENGTH = 80;

export interface ReturnedField {
  path: string;
  types: string[];
  examples: string[];
  siblings: string[];
  unitHint: UnitHint | null;
  /** The latest call that returned it, and what it was there. */
  latest: { call: ReadCall; value: string };
}

const nameOf = (path: string) => path.slice(path.lastIndexOf(".") + 1);

/** Every field that holds a value, in the order of the tool's own answers. `calls` are newest first. */
export function listFields(calls: readonly ReadCall[]): ReturnedField[] {
  const seen = calls
    .filter(({ reading }) => reading.gave === "data")
    .flatMap((call) => fieldsIn(call.reading.data).map((field) => ({ ...field, call })));
  const byPath = groupBy(seen, ({ path }) => path);
  const paths = [...byPath.keys()];
  const isContainer = (path: string) =>
    paths.some((other) => [path, `${path}[]`].includes(parentOf(other)));

  return [...byPath]
    .filter(([path]) => !isContainer(path))
    .map(([path, all]) => {
      const shown = all.map(({ value }) =>
        typeof value === "string" ? value : stringifyJson(value),
      );
      const siblings = paths
        .filter((other) => other !== path && parentOf(other) === parentOf(path))
        .map(nameOf);
      return {
        path,
        types: distinct(all.map(({ value }) => typeOf(value))),
        examples: distinct(shown)
          .slice(0, EXAMPLES)
          .map((text) => truncate(text, EXAMPLE_LENGTH)),
        siblings,
        unitHint: findUnitHint(
          all.map(({ record }) => record),
          nameOf(path),
          siblings,
        ),
        latest: { call: all[0].call, value: shown[0] ?? "" },
      };
    });
}
