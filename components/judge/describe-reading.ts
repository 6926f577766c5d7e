import type { HowRead } from "@/lib/model/judge";
import { plural } from "@/lib/util/text";

const CATALOGUE: Record<HowRead["catalogue"], string | null> = {
  whole: null,
  brief: "To fit, the catalogue was shortened.",
  names: "To fit, the catalogue was cut to the tools’ names.",
  left_out: "The catalogue did not fit, and was left out.",
  unknown: null,
};

/** A sentence for each way in which the judge saw other than the whole conversation at once. */
export function describeReading(howRead: HowRead): string[] {
  const { parts, repeatsDropped, binaryDropped, shapeOnlyCalls, examplesLeftOut } = howRead;
  return [
    parts > 1
      ? `In ${parts} consecutive parts, with notes carried between them.`
      : "Every call, in one reading.",
    repeatsDropped > 0 && `${plural(repeatsDropped, "repeated output")} shown only once.`,
    binaryDropped > 0 && `${plural(binaryDropped, "block")} of binary data replaced by the size.`,
    shapeOnlyCalls > 0 &&
      `${plural(shapeOnlyCalls, "call")} graded from metadata, since the log kept no output.`,
    CATALOGUE[howRead.catalogue],
    examplesLeftOut > 0 && `${plural(examplesLeftOut, "rubric example")} did not fit.`,
  ].filter((sentence) => typeof sentence === "string");
}
