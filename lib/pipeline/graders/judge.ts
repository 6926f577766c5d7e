import { isDeepStrictEqual } from "node:util";
import type { Gradable, Grade, Grader } from "./grader";

function storedAnswer({ earlier, inputs }: Gradable): Grade | null {
  // The judge read each reply for itself, so a member's word on one is not paid for again.
  const fitting = earlier.filter(
    ({ gradedBy, catalogueIds, witnessCallIds }) =>
      gradedBy === "judge" &&
      isDeepStrictEqual(catalogueIds, inputs.catalogueIds) &&
      isDeepStrictEqual(witnessCallIds, inputs.witnessCallIds),
  );
  const live = fitting.find(({ graderVersion }) => graderVersion === inputs.graderVersion);
  return live ?? fitting[0] ?? null;
}

/** A model is too slow to wait for here. It is asked from its own queue, and this finds its grade. */
export const judge: Grader = async () => storedAnswer;
