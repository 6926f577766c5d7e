import type { Database } from "@/db/client";
import type { GradeRow } from "@/db/schema/grades";
import type { Catalogue } from "@/lib/model/catalogue";
import type { Witness } from "@/lib/model/grade";
import type { ReadCall } from "@/lib/model/reading";
import type { NonEmpty } from "@/lib/util/collections";

export type Grade = Omit<GradeRow, "createdAt">;

/** What a grade records of the things that it was made from. */
export type GradeInputs = Pick<
  GradeRow,
  "projectId" | "revisionId" | "graderVersion" | "catalogueIds" | "witnessCallIds" | "inputsHash"
>;

/** A measurable conversation, as a grader sees it. */
export interface Gradable {
  /** In order, without the problem reports. */
  calls: NonEmpty<ReadCall>;
  catalogues: Catalogue[];
  witnesses: Witness[];
  inputs: GradeInputs;
  /** Every grade that this revision has had, by any grader, the newest first. */
  earlier: readonly GradeRow[];
}

/**
 * Loads what it needs for a batch, and returns a pure function. That gives a grade, an abstention
 * with its reason, or null for a conversation of which this grader has nothing to say.
 */
export type Grader = (
  db: Database,
  projectId: string,
) => Promise<(conversation: Gradable) => Grade | null>;
