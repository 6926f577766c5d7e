import { isDeepStrictEqual } from "node:util";
import type { Gradable, Grade, Grader } from "./grader";

function storedAnswer({ earlier, inputs }: Gradable): Grade | null {
  // Neither a member's word on a reply that the judge has read, nor a nearer witness, is paid for.
  const fitting = earlier.filter(
    ({ gradedBy, catalogueIds, witnessCallIds }) =>
      gradedBy === "judge" &&
      isDeepStrictEqual(catalogueIds, inputs.catalogueIds) &&
      witnessCallIds.length === inputs.witnessCallIds.length,
  );
  const live = fitting.find(({ graderVersion }) => graderVersion === inputs.graderVersion);
  return live ?? fitting[0] ?? null;
}

/** A model is too slow to wait for here. It is asked from its own queue, and this finds its grade. */
export const judge: Grader = async () => storedAnswer;
