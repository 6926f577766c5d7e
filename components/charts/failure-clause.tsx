import { failureShape } from "@/lib/counts/failure-shape";
import { decidedIn, isMostlyUndecided } from "@/lib/counts/rates";
import { describeShape } from "@/lib/counts/wording";
import { plural } from "@/lib/util/text";
import { Count, type Tallied } from "./count";

/** Reads "12 of 40 decided conversations, mostly at the call stage". */
export function FailureClause(props: Tallied) {
  const { tally } = props;
  const shape = describeShape(failureShape(tally));
  const mostlyUndecided = isMostlyUndecided(tally);
  return (
    <>
      {mostlyUndecided && "at least "}
      <Count {...props} of="fail" /> of{" "}
      {mostlyUndecided ? (
        <Count {...props} of="measurable">
          {plural(tally.measurable, "measurable conversation")}
        </Count>
      ) : (
        <Count {...props} of="decided">
          {plural(decidedIn(tally), "decided conversation")}
        </Count>
      )}
      {shape && `, ${shape}`}
    </>
  );
}
